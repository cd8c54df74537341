from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("mbcoref", "0001_initial"),)

    operations = (
        migrations.AddField("assignment", "stamp", models.CharField(default="", max_length=32)),
        migrations.AddField("assignment", "problem", models.TextField(default="")),
        migrations.AddField("assignment", "reopened_at", models.DateTimeField(null=True)),
        migrations.AddField("assignment", "redraft", models.JSONField(null=True)),
    )
