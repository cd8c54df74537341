"""Annotators are denied by default."""

import json
import os
import re
import subprocess
import sys

import pytest
import requests

from tests.harness.annotator import Annotator
from tests.harness.documents import numbered, saved

METHODS = ("GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE")
PUBLIC = (
    r"/(static|react-app|mbcoref/(static|join|crowd|admin-login))/.*"
    r"|/(health|user/login|logout|api/token/refresh)/?|/(favicon\.ico|sw\.js|sw-fallback\.js)"
)
ALLOWED = {
    "GET": r"/|/projects/?|/projects/\d+(/data)?/?|/api/(current-user/whoami|projects/\d+(/label-stream-history)?|ml"
    r"|label_links|version|users|tasks|dm/(project|columns|views|actions))/?",
}
LIST_ROUTES = """
import json, sys
from label_studio.server import LS_PATH
sys.path.insert(0, LS_PATH)
import django
django.setup()
from django.contrib.admindocs.views import simplify_regex
from django.urls import get_resolver
def walk(patterns, prefix):
    for each in patterns:
        route = prefix + str(each.pattern).lstrip("^")
        yield from walk(each.url_patterns, route) if hasattr(each, "url_patterns") else [simplify_regex(route)]
print(json.dumps(sorted(set(walk(get_resolver().url_patterns, "")))))
"""


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    settings = {
        "BASE_DATA_DIR": str(tmp_path_factory.mktemp("routes")),
        "SENTRY_DSN": "",
        "LATEST_VERSION_CHECK": "false",
        "CI": "false",
    }
    environment = {**os.environ, **{f"LABEL_STUDIO_{name}": value for name, value in settings.items()}}
    environment["DJANGO_SETTINGS_MODULE"] = "ls_mbcoref.server.settings"
    listed = subprocess.run(
        [sys.executable, "-c", LIST_ROUTES], env=environment, capture_output=True, text=True, check=True
    )
    return [route.replace("\\", "") for route in json.loads(listed.stdout.splitlines()[-1])]


def test_of_every_route_and_method_only_the_allow_list_is_open_and_it_leaks_nothing(hosted, routes, tmp_path):
    project = hosted.project(saved(tmp_path, numbered(1)))
    hosted.run("study", "--project", project, "--double", 1, "--gold", saved(tmp_path, numbered(1, "gold")))
    other = Annotator(hosted, project, other_link := hosted.invite("Other Person", project))
    other.answer(other.next(), [["e0"], ["e0"], ["e0"]])
    ann = Annotator(hosted, project, hosted.invite("Walker", project))
    assert len(routes) > 300
    opened = set()
    for path in {re.sub(r"<[^>]+>", str(project), route) for route in routes}:
        for method in METHODS if not re.fullmatch(PUBLIC, path) else ():
            reply = ann.session.request(method, f"{hosted.url}{path}?project={project}", json={}, allow_redirects=False)
            if reply.status_code != 403:
                opened.add((method, path, reply.status_code))
    assert {
        each for each in opened if not re.fullmatch(ALLOWED.get(each[0], "(?!)"), each[1]) or each[2] >= 400
    } == set()
    assert ("GET", "/api/dm/project/", 200) in opened

    ann.next()
    told = " ".join(f"{reply.headers} {reply.text}" for reply in ann.replies)
    credentials = hosted.credentials
    for secret in (
        credentials.email,
        credentials.token,
        "Other Person",
        other_link.split("/")[-2],
        '"labels": ["e0"]',
        "Gold:",
    ):
        assert secret not in told
    assert len(set(re.findall(r"\w+@annotators\.invalid", told))) <= 1


def test_without_signing_in_no_route_but_the_public_ones_answers(hosted, routes):
    with requests.Session() as session:
        for path in {re.sub(r"<[^>]+>", "1", route) for route in routes}:
            if not re.fullmatch(PUBLIC, path):
                reply = session.get(hosted.url + path, allow_redirects=False)
                assert reply.status_code == 401 or reply.headers["Location"] == "/user/login/", path


def test_an_annotator_reaches_neither_anothers_document_nor_another_project(hosted, tmp_path):
    project, closed = (hosted.project(saved(tmp_path, numbered(2))) for _ in range(2))
    ann, bo = (Annotator(hosted, project, hosted.invite(name, project)) for name in ("Ann", "Bo"))
    task = ann.next()
    assert bo.send(task, was_cancelled=True).status_code == 403
    assert bo.session.patch(f"{hosted.url}/api/drafts/{task['id']}", json={"result": []}).status_code == 403
    for path in (f"/api/projects/{closed}", f"/projects/{closed}/data", f"/mbcoref/api/projects/{project}/annotators/"):
        assert bo.session.get(hosted.url + path).status_code == 403
    too_large = 10**30
    assert bo.send({"id": too_large}).status_code == 403
    assert bo.session.get(f"{hosted.url}/projects/{too_large}/data").status_code == 403
    with pytest.raises(requests.HTTPError, match="403"):
        Annotator(hosted, closed, session=bo.session).next()


def test_the_admin_keeps_label_studio_by_password_link_and_either_token(hosted):
    by_link = requests.Session()
    by_link.get(hosted.client.call("GET", "/mbcoref/api/")["login"])
    access = requests.post(
        f"{hosted.url}/api/token/refresh/", json={"refresh": by_link.post(f"{hosted.url}/api/token/").json()["token"]}
    )
    by_jwt = requests.get(
        f"{hosted.url}/api/organizations/", headers={"Authorization": f"Bearer {access.json()['access']}"}
    )
    assert (by_jwt.status_code, hosted.admin_session().get(f"{hosted.url}/api/invite").status_code) == (200, 200)
