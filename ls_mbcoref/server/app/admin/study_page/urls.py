"""The addresses of the admin's pages."""

from django.urls import include, path

from ls_mbcoref.server.app.admin.page_routes import POSTING, READING, admin_route, project_route
from ls_mbcoref.server.app.admin.study_page import views
from ls_mbcoref.server.app.admin.study_page.settings_page import settings_page
from ls_mbcoref.server.app.admin.upload_pages import upload_views

_STUDY = "mbcoref/projects/<int:project_id>/"
_FORM = READING + POSTING

urlpatterns = [
    path("", admin_route(views.landing)),
    path("mbcoref/", admin_route(views.study_list), name="mbcoref-studies"),
    path("mbcoref/new/", admin_route(upload_views.new_study, _FORM), name="mbcoref-new"),
    path("mbcoref/uploads/<int:upload_id>/", admin_route(upload_views.upload_page, _FORM), name="mbcoref-upload"),
    path(_STUDY, project_route(views.page), name="mbcoref-study"),
    path(_STUDY + "documents/", project_route(upload_views.documents, _FORM), name="mbcoref-documents"),
    path(_STUDY + "corpus/", include("ls_mbcoref.server.app.corpus.urls")),
    path(_STUDY + "settings/", project_route(settings_page, _FORM), name="mbcoref-settings"),
    path(_STUDY + "annotate/", project_route(views.annotate, POSTING), name="mbcoref-annotate"),
    path(_STUDY + "train/", project_route(upload_views.train, POSTING), name="mbcoref-train"),
    path(_STUDY + "act/", project_route(views.act, POSTING), name="mbcoref-act"),
    path(_STUDY + "report/", project_route(views.report), name="mbcoref-report"),
    path(_STUDY + "export/", project_route(views.export), name="mbcoref-export"),
    path(_STUDY + "annotators.csv", project_route(views.payments), name="mbcoref-payments"),
]
