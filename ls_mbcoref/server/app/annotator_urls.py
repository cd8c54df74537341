"""All that a signed-in annotator can reach. None of Label Studio's API views is in it."""

from typing import Any

from django.urls import path, re_path
from django.urls.converters import IntConverter, register_converter

from ls_mbcoref.server.app import page_views, stream_views
from ls_mbcoref.server.app.json_views import View, denied, json_route


class _Id(IntConverter):
    regex = "[0-9]{1,9}"


register_converter(_Id, "id")


def _route(address: str, **by_method: View) -> list[Any]:
    """With and without the last slash, as Label Studio's page uses both."""
    return [path(each, json_route(**by_method)) for each in (address, f"{address}/") if each != "/"]


urlpatterns = [
    *_route("", GET=page_views.home),
    *_route("projects", GET=page_views.home),
    *_route("projects/<id:project_id>", GET=page_views.editor),
    *_route("projects/<id:project_id>/data", GET=page_views.editor),
    *_route("mbcoref/projects/<id:project_id>/end", GET=page_views.end),
    *_route("mbcoref/projects/<id:project_id>/practice", GET=page_views.practice),
    *_route("api/current-user/whoami", GET=stream_views.whoami),
    *_route("api/projects/<id:project_id>", GET=stream_views.project),
    *_route("api/projects/<id:project_id>/label-stream-history", GET=stream_views.nothing),
    *_route("api/ml", GET=stream_views.nothing),
    *_route("api/label_links", GET=stream_views.nothing),
    *_route("api/dm/project", GET=stream_views.project),
    *_route("api/dm/columns", GET=stream_views.columns),
    *_route("api/dm/views", GET=stream_views.tabs),
    *_route("api/tasks", GET=stream_views.no_tasks),
    *_route("api/users", GET=stream_views.only_me),
    *_route("api/version", GET=stream_views.version),
    *_route("api/dm/actions", GET=stream_views.nothing, POST=stream_views.next_task),
    *_route("api/tasks/<id:assignment_id>/annotations", POST=stream_views.submit),
    *_route("api/tasks/<id:assignment_id>/drafts", POST=stream_views.save_draft),
    *_route("api/drafts/<id:assignment_id>", PATCH=stream_views.save_draft),
    re_path("", denied),
]
