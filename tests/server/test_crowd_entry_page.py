"""Coming in from a crowd platform, in Chromium. The platform is a page of ours on another loopback site."""

import re
import threading
from contextlib import contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import requests
from playwright.sync_api import expect

from tests.harness.accessibility import violations
from tests.harness.annotator import Annotator, careless
from tests.harness.crowd import CrowdStudy
from tests.harness.documents import numbered
from tests.harness.editor import ScriptedEditor


@contextmanager
def platform(link):
    """Yields the address of a page that frames `link`. To a browser, localhost and 127.0.0.1 are different sites."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<iframe src="{escape(link)}" width="900" height="700"></iframe>'.encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://localhost:{server.server_port}/"
        server.shutdown()


def test_a_double_click_on_begin_over_a_slow_network_leads_to_the_work(hosted, open_page, tmp_path):
    (tmp_path / "guidelines.md").write_text("# Ships\n\nA ship is **she**. <img src=x onerror='document.title=1'>")
    crowd, page = CrowdStudy(hosted, tmp_path, 2, "--guidelines", tmp_path / "guidelines.md"), open_page(hosted)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1, "latency": 100}
    page.goto(crowd.link)
    network.send("Network.emulateNetworkConditions", conditions)
    page.get_by_label("Your worker id").fill("Twice")
    # A second click cancels the first request, after the server has seen it and before its reply is in.
    page.evaluate("() => [0, 60].forEach(wait => setTimeout(() => document.querySelector('button').click(), wait))")
    guidelines = page.locator(".mbcoref-guidelines")
    expect(guidelines.get_by_role("heading", name="Ships")).to_be_visible()
    expect(guidelines).to_contain_text("<img src=x")
    assert list(crowd.people()) == ["worker:twice"]


def test_from_a_platforms_frame_the_work_opens_in_a_tab(hosted, open_page, tmp_path):
    crowd, page = CrowdStudy(hosted, tmp_path, 1), open_page(hosted)
    context = page.context
    context.route("http://localhost:*/", lambda route: route.continue_())
    with platform(f"{crowd.link}?workerId=FRAMED") as address:
        page.goto(address)
        frame = page.frame_locator("iframe")
        expect(frame.get_by_role("heading", name="a tab of its own")).to_be_visible()
        assert crowd.people() == {}
        with context.expect_page() as opened:
            frame.get_by_role("link", name="Open the work in a new tab").click()
    editor = ScriptedEditor(opened.value).ready()
    [document] = numbered(1)
    editor.replay(document, document.annotations[0], "grounded")
    editor.key("Control+Enter")
    code = editor.page.locator("#completion-code").inner_text()
    assert crowd.people()["worker:framed"].completion_code == code


def test_the_ending_leads_to_prolific_but_to_no_address_that_a_link_brought(hosted, tmp_path):
    crowd, endings = CrowdStudy(hosted, tmp_path, 2, "--quota", 1, "--completion-code", "C0DE"), []
    for query in ("PROLIFIC_PID=5f3b", "workerId=W1&returnTo=https://example.test"):
        worker = Annotator(hosted, crowd.project, f"{crowd.link}?{query}")
        worker.work()
        endings.append(worker.end_page())
    assert 'href="https://app.prolific.com/submissions/complete?cc=C0DE"' in endings[0]
    assert ("C0DE" in endings[1], "example.test" in endings[1]) == (True, False)


def every_page(hosted, folder):
    """The HTML of each page that a worker may meet."""
    crowd = CrowdStudy(
        hosted, folder, 3, "--no-entry-test", "--gold-every", 2, "--max-entrants", 3, "--quota", 2, gold=3
    )
    crowd.admin.set_protocol(practice=crowd.gold_file(1))
    worker = "workerId=A3"
    pages = [requests.get(crowd.link + query).text for query in ("", "?worker=no id", f"?{worker}&cookie_sent=1")]
    good = Annotator(hosted, crowd.project, f"{crowd.link}?{worker}")
    good.work(1, labels=careless)
    pages.append(good.session.get(f"{hosted.url}/mbcoref/projects/{crowd.project}/practice/").text)
    good.work(), (bad := crowd.worker("bad")).work(labels=careless)
    skipper, idle = map(crowd.worker, ("skipper", "idle"))
    skipper.work(2), skipper.skip(skipper.next()), skipper.skip(skipper.next())
    crowd.invited("Ann").work(1), crowd.invited("Ann").next(), idle.work(1)
    pages += [each.end_page() for each in (good, bad, skipper, idle)]
    pages += [crowd.worker(worker_id).landing.text for worker_id in ("late", "bad")]
    crowd.admin.revoke(crowd=True)
    pages += [
        skipper.session.get(f"{hosted.url}/mbcoref/projects/{crowd.project}/end/").text,
        requests.get(crowd.link).text,
    ]
    return pages


def test_every_page_is_accessible_in_both_colour_schemes_and_fits_a_phone(hosted, open_page, tmp_path):
    pages, page = every_page(hosted, tmp_path), open_page(hosted)
    assert len({re.search("<h1>(.*)</h1>", html)[1] for html in pages}) == len(pages) - 1
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{hosted.url}/health")
    for number, html in enumerate(pages):
        page.emulate_media(color_scheme=("light", "dark")[number % 2])
        page.set_content(html)
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_skip_says_that_practice_cannot_be_skipped(hosted, open_page, tmp_path):
    crowd = CrowdStudy(hosted, tmp_path, 1)
    crowd.admin.set_protocol(practice=crowd.gold_file(1))
    page = ScriptedEditor(open_page(hosted)).open(f"{crowd.link}?workerId=W1").page
    page.get_by_test_id("bottombar-skip-button").click()
    expect(page.get_by_text("This document cannot be skipped")).to_be_visible()
