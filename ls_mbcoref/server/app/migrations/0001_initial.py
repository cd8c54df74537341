"""Format version 1 of the study tables."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import ls_mbcoref.server.app.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0034_project_annotator_evaluation_enabled"),
        ("tasks", "0060_add_allow_skip_to_task"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("settings", models.JSONField(default=dict)),
                (
                    "crowd_secret",
                    models.CharField(max_length=64, null=True, unique=True),
                ),
                ("apart_from", models.ManyToManyField(to="mbcoref.study")),
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="projects.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GoldDocument",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("text_key", models.CharField(max_length=32)),
                ("is_practice", models.BooleanField(default=False)),
                ("retired", models.BooleanField(default=False)),
                ("document", models.JSONField()),
                ("task", models.JSONField()),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="gold",
                        to="mbcoref.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Enrolment",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=ls_mbcoref.server.app.models.new_secret,
                        max_length=64,
                        unique=True,
                    ),
                ),
                ("revoked", models.BooleanField(default=False)),
                ("failed", models.BooleanField(default=False)),
                ("from_crowd", models.BooleanField(default=False)),
                (
                    "completion_code",
                    models.CharField(
                        default=ls_mbcoref.server.app.models.new_completion_code,
                        max_length=16,
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to="mbcoref.person",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to="mbcoref.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.AutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("text_key", models.CharField(max_length=32)),
                (
                    "state",
                    models.CharField(db_index=True, default="open", max_length=16),
                ),
                ("started_at", models.DateTimeField()),
                ("active_at", models.DateTimeField()),
                ("draft", models.JSONField(null=True)),
                ("seconds", models.FloatField(null=True)),
                ("late", models.BooleanField(default=False)),
                ("match", models.FloatField(null=True)),
                ("set_aside", models.BooleanField(default=False)),
                (
                    "annotation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tasks.annotation",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tasks.task",
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="mbcoref.enrolment",
                    ),
                ),
                (
                    "gold",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="mbcoref.golddocument",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("enrolment", "task"), name="mbcoref_no_task_twice"),
                    models.UniqueConstraint(
                        condition=models.Q(("state", "open")),
                        fields=("enrolment",),
                        name="mbcoref_one_open",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="golddocument",
            constraint=models.UniqueConstraint(fields=("study", "text_key"), name="mbcoref_one_gold_for_a_text"),
        ),
        migrations.AddConstraint(
            model_name="enrolment",
            constraint=models.UniqueConstraint(fields=("study", "person"), name="mbcoref_one_enrolment"),
        ),
    ]
