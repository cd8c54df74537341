"""Crowd workers' browsers and platforms, earned codes, and the place of a part in its work."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("mbcoref", "0002_saving")]

    operations = [
        migrations.AddField("study", "crowd_closed", models.BooleanField(default=False)),
        migrations.AddField("enrolment", "code_earned", models.BooleanField(default=False)),
        migrations.AddField("enrolment", "platform", models.JSONField(default=dict)),
        migrations.AddField("assignment", "work", models.CharField(default="", max_length=32)),
        migrations.AddField("assignment", "offset", models.IntegerField(default=0)),
        migrations.CreateModel(
            "Browser",
            [
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(db_index=True, max_length=32)),
                ("enrolment", models.ForeignKey("mbcoref.enrolment", models.CASCADE, related_name="browsers")),
            ],
        ),
    ]
