"""What an annotator carries from one part of a work into the next."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("mbcoref", "0003_crowd")]

    operations = [migrations.AddField("assignment", "memory", models.JSONField(default=list))]
