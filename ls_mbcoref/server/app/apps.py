from django.apps import AppConfig


class StudyConfig(AppConfig):
    name = "ls_mbcoref.server.app"
    label = "mbcoref"
    default_auto_field = "django.db.models.AutoField"
