"""A hosted project with a protocol, and ways for people to join it."""

from functools import cached_property

import ls_mbcoref
from tests.harness.annotator import Annotator
from tests.harness.documents import numbered, saved


class CrowdStudy:
    def __init__(self, server, folder, documents, *flags, gold=0):
        self.server, self.folder = server, folder
        self.project = server.project(saved(folder, numbered(documents)))
        self.admin = ls_mbcoref.Project(self.project, data_dir=server.folder)
        gold_flags = ["--gold", self.gold_file(gold)] if gold else []
        self.printed = self.set(*gold_flags, *flags)

    def set(self, *flags):
        return self.server.run("study", "--project", self.project, *flags)

    def gold_file(self, count):
        return saved(self.folder, numbered(count, "gold"), "gold.jsonl")

    @cached_property
    def link(self):
        return self.admin.invite(crowd=True, without_gold=True)

    def worker(self, worker_id):
        """Each comes in a browser of their own."""
        return Annotator(self.server, self.project, f"{self.link}?workerId={worker_id}")

    def invited(self, name):
        return Annotator(self.server, self.project, self.admin.invite(name, again=True))

    def people(self):
        return {each.name: each for each in self.admin.status().annotators}
