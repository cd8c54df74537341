"""Import and export of 2,000 annotated documents, against the bare requests. `python -m benchmarks.transfer`"""

import json
from statistics import median

import requests

import ls_mbcoref
from benchmarks.setting import command, leads, seconds, started
from tests.harness.documents import saved
from tests.harness.servers import Stock

ROUNDS = 3


def main() -> None:
    documents = leads(2000)
    payload = json.dumps(ls_mbcoref.to_tasks(documents, with_annotations=True), separators=(",", ":"))
    times: dict[str, list[float]] = {}
    with started(Stock) as server:
        source = saved(server.folder, documents)
        headers = {"Authorization": f"Token {server.credentials.token}", "Content-Type": "application/json"}

        def bare(method: str, path: str, data: str | None = None) -> None:
            requests.request(method, server.url + path, data=data, headers=headers).raise_for_status()

        for number in range(ROUNDS):
            settings = {"title": f"bare {number}", "label_config": ls_mbcoref.label_config()}
            route = f"/api/projects/{server.client.call('POST', '/api/projects/', json=settings)['id']}"
            ours = ["--project", f"ours {number}", *server.flags]
            measured = {
                "bare import": seconds(bare, "POST", f"{route}/import", payload),
                "our import": seconds(command, "import", source, "--with-annotations", *ours),
                "bare export": seconds(bare, "GET", f"{route}/export?exportType=JSON&download_all_tasks=true"),
                "our export": seconds(command, "export", "-o", server.folder / "out.json", *ours),
            }
            for name, value in measured.items():
                times.setdefault(name, []).append(value)
    print(f"payload: {len(payload) / 1e6:.1f} MB; medians of {ROUNDS} interleaved rounds")
    for job in ("import", "export"):
        mine, theirs = times[f"our {job}"], times[f"bare {job}"]
        ratios = sorted(ours / other for ours, other in zip(mine, theirs, strict=True))
        spread = f"{median(ratios):.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        print(f"{job}: {median(mine):.1f} s against {median(theirs):.1f} s, {spread}")


if __name__ == "__main__":
    main()
