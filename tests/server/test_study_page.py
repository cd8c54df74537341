"""The admin's study page."""

import csv
import io
import json
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import requests
from playwright.sync_api import expect

import ls_mbcoref
from ls_mbcoref.labelstudio.tasks.annotations import with_record
from ls_mbcoref.model.document_record import from_record
from tests.harness.admin_pages import AdminPages
from tests.harness.annotator import Annotator, careless, filled
from tests.harness.documents import names, numbered, saved
from tests.harness.editor import ScriptedEditor

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_study_runs_from_the_page_alone(hosted, open_page, tmp_path):
    documents = [replace(each, title=f"{each.title} {MARKUP}") for each in numbered(2)]
    project = hosted.project(saved(tmp_path, documents))
    page = open_page(hosted)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    admin = AdminPages(hosted, page)
    assert "/mbcoref/" in page.url
    page.goto(f"{hosted.url}/projects/{project}/data")
    expect(page.locator(".lsf-table")).to_contain_text("Keeper 0 fed the goat")
    assert "format_version" not in page.locator(".lsf-table").inner_text()
    page.get_by_role("link", name="Study page").click()
    expect(page.locator(".tiles")).to_contain_text("0 of 2 documents finished")

    def press(label, within=page, said=""):
        with page.expect_navigation():
            within.get_by_role("button", name=label, exact=True).click()
        expect(page.locator("#messages")).to_contain_text(said)

    def row(name):
        return page.locator("#annotators tr", has_text=name)

    def invite(name):
        page.get_by_label("Name", exact=True).fill(name)
        press("Invite", said=f"Invited {name}")
        row(name).get_by_role("button", name="Copy link").click()
        expect(row(name)).to_contain_text("Copied")
        return page.evaluate("navigator.clipboard.readText()")

    assert page.locator("#review, #agreement, #remarks").count() == 0
    page.get_by_role("link", name="Settings").first.click()
    page.get_by_label("Share annotated by several").fill("1")
    press("Save the settings", said="Saved")
    page.get_by_role("link", name="Progress").click()
    ada, ben, cy = (Annotator(hosted, project, invite(name)) for name in ("Ada Lovelace", f"Ben {MARKUP}", "Cy"))
    task = ada.next()
    remarks = {"notes": {"1": f"or the hay {MARKUP}"}, "unsure": [1], "problem": "The text is cut off."}
    ada.send(task, result=with_record(filled(task, (["e0"], ["e1"], ["no_ref"])), remarks)).raise_for_status()
    ada.work()
    cy.work(labels=careless)
    page.reload()
    expect(page.locator(".tiles")).to_contain_text("2 of 2 documents finished")
    expect(page.locator(".tiles")).to_contain_text("0.33 agreement")
    expect(page.locator("#remarks")).to_contain_text(re.compile(rf"cut off.*or the hay {re.escape(MARKUP)}", re.S))
    press("Start the review", said="Documents added: 2")

    press("Revoke", row("Ben <"), "Revoked")
    assert ben.session.get(f"{hosted.url}/api/projects/{project}").status_code in (401, 403)
    press("Reinstate", row("Ben <"))
    ben = Annotator(hosted, project, row("Ben <").get_by_role("textbox").input_value())
    press("Reject", row("Cy"), "go to others: 2")
    expect(page.locator(".tiles")).to_contain_text("of work left")
    ben.work(1, lambda task: (["e0"], ["e0"], ["no_ref"]))
    ben.work()
    press("Refresh the review", said="Documents added: 1")
    expect(page.locator("#review")).to_contain_text("0 of 1 documents")
    expect(page.locator("#agreement article mark")).to_have_text("it")
    expect(page.locator("#agreement article")).to_contain_text("Ada Lovelace")
    admin.check_looks("study")

    page.get_by_role("link", name="Invite a reviewer").click()
    editor = ScriptedEditor(open_page(hosted)).open(invite("Dee"))
    editor.key("2")
    assert editor.submit().ok
    page.locator(".title p a").click()
    expect(page.locator("#agreement article")).to_contain_text("adjudicated")
    page.get_by_label("Format").select_option("jsonl")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename.endswith("-merged.jsonl")
    decided, agreed = ls_mbcoref.read(download.value.path(), from_format="jsonl")
    assert (decided.annotations[0].flags, agreed.annotations[0].flags) == (("adjudicated",), ())
    assert list(names(decided).values()) == [["keeper"], ["keeper"], []]
    expect(page.locator("#messages")).to_contain_text("its annotator was removed")

    page.get_by_role("link", name="Open the report").click()
    expect(page.locator("#progress tr").last).to_have_text(re.compile(r"test \w+\s*1\s*1\s*0\s*0\s*2"))
    page.goto(f"{hosted.url}/projects/{project}/data")
    expect(page.locator(".lsf-table").get_by_test_id("userpic").filter(has_text="AL")).to_have_count(2)


def test_settings_keep_what_was_typed_and_speak_in_their_own_words(hosted, open_page, tmp_path):
    project = hosted.project(saved(tmp_path, numbered(6)))
    practice = hosted.project(saved(tmp_path, numbered(1, "practice"), "practice.jsonl"), "--with-annotations")
    admin = AdminPages(hosted, page := open_page(hosted)).open(f"projects/{project}/settings/")
    expect(page.get_by_label("Crowd workers at most")).to_be_hidden()
    admin.check_looks("settings")
    page.get_by_role("heading", name="Guidelines").click()
    admin.fill("Guidelines", guidelines := f"# Goats\n\nLink *every* {MARKUP}.")
    admin.fill("Share annotated by several", "2")
    admin.press("Save the settings")
    admin.says("“Share annotated by several” should be between 0 and 1")
    expect(page.get_by_label("Guidelines")).to_have_value(guidelines)

    admin.fill("Share annotated by several", "0.5")
    page.get_by_role("heading", name="Gold tests and practice").click()
    page.get_by_label("Add tests from a file").set_input_files(saved(tmp_path, numbered(2, "gold")))
    page.get_by_label("Practice from a study").select_option(str(practice))
    admin.fill("Documents for one annotator", "2")
    admin.press("Save the settings")
    admin.says("Tests: 2. Practice: yes.")
    admin.says("Add “Begin with a test” or lower “One test in every”")
    assert "--" not in page.locator("main").inner_text()
    admin.check_looks("settings-used")
    admin.press("Save the settings")
    admin.says("No setting was changed")
    assert "<em>every</em> &lt;img" in hosted.client.sdk.projects.get(project).expert_instruction
    assert "3 of 6 documents" in hosted.run("study", "--project", project).stdout

    hosted.invite(taken := f"Taken {secrets.token_hex(2)}", project)
    admin.open(f"projects/{project}/").fill("Your name", taken)
    admin.press("Annotate it yourself")
    admin.says("An annotator has this name")
    expect(page.get_by_label("Your name")).to_have_value(taken)
    admin.open("").check_looks("studies")


def test_only_the_admins_own_form_acts_and_many_requests_at_once_all_finish(hosted, tmp_path):
    project = hosted.project(saved(tmp_path, numbered(2)), "--with-annotations")
    address, admin = f"{hosted.url}/mbcoref/projects/{project}/", hosted.admin_session()
    ann = Annotator(hosted, project, hosted.invite(f"=cmd {secrets.token_hex(3)}", project))
    for route in ("", "settings/", "documents/", "report/", "export/", "annotators.csv"):
        assert ann.session.get(address + route).status_code == 403
        assert requests.get(address + route, allow_redirects=False).status_code == 302
    page = admin.get(address)
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    form = {"action": "invite", "name": "Mallory"}
    token = {"csrfmiddlewaretoken": re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]}
    assert admin.post(f"{address}act/", form).status_code == 403
    assert admin.post(f"{address}act/", form | token, headers={"Origin": "http://elsewhere.test"}).status_code == 403
    assert admin.get(f"{address}act/", params=form | token).status_code == 405
    assert "Mallory" not in admin.get(address).text
    assert admin.get(f"{hosted.url}/mbcoref/projects/{10**30}/").status_code == 404
    assert "no such format" in admin.get(f"{address}export/?format=nonsense").text
    assert f'href="/mbcoref/projects/{project}/"' in admin.get(f"{hosted.url}/mbcoref/").text

    def invite_and_download(number):
        cookies = admin.cookies.get_dict()
        invited = requests.post(
            f"{address}act/", {**form, **token, "name": f"P {number}"}, cookies=cookies, timeout=200
        )
        lines = requests.get(f"{address}export/?format=jsonl", cookies=cookies, timeout=200).text.splitlines()
        return invited.ok, [from_record(json.loads(line), None).id for line in lines]

    with ThreadPoolExecutor(10) as pool:  # The server has eight threads.
        assert list(pool.map(invite_and_download, range(10))) == [(True, ["story-0", "story-1"])] * 10
    table = admin.get(f"{address}annotators.csv").text
    assert table.splitlines() == hosted.run("status", "--project", project, "--csv").stdout.splitlines()
    rows = list(csv.DictReader(io.StringIO(table)))
    assert (len(rows), rows[0]["name"][:5], rows[0]["documents"]) == (11, "'=cmd", "0")
    for format in ("released", "csv", "conll", "corefud"):
        printed = hosted.run("export", "--project", project, "--format", format).stdout
        assert admin.get(f"{address}export/?format={format}").content.decode().splitlines() == printed.splitlines()
