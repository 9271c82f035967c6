"""`taskpilot run`."""

import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from taskpilot import RefusedError, Run, RunRequest
from taskpilot.addresses import with_scheme
from taskpilot.events import Approved
from taskpilot_api.storage.home import Home
from taskpilot_cli.connection import connect
from taskpilot_cli.inputs import check_sentence, read_addresses, read_request
from taskpilot_cli.report import Report, print_json, save_files

if TYPE_CHECKING:
    from taskpilot.client import TaskPilot

_EXIT_CODES = {"succeeded": 0, "awaiting_confirmation": 3}


def main(arguments: Namespace) -> int:
    check_sentence(arguments.command)
    if arguments.each:
        from taskpilot_cli.commands.each import run_each

        return run_each(arguments, read_request(arguments))
    addresses = (
        read_addresses(arguments.urls, arguments.sheet) if arguments.urls else [arguments.url]
    )
    request = read_request(arguments)

    codes = set()
    with connect(Home.from_environment(), show=arguments.show) as client:
        for address in addresses:
            report, was_interrupted = _run_on(address, request, client, arguments)
            if arguments.json:
                print_json(report)
            else:
                from taskpilot_cli.terminal import show_report

                show_report(report)
            codes.add(_EXIT_CODES.get(report.status, 1))
            if was_interrupted:
                return 1
    return 1 if 1 in codes else max(codes)


def _run_on(
    address: str, request: RunRequest, client: "TaskPilot", arguments: Namespace
) -> tuple[Report, bool]:
    request.url = with_scheme(address.strip())
    if arguments.urls and not arguments.json:
        from taskpilot_cli.terminal import notes, plain

        notes.print(plain(address, "bold"))
    try:
        run = client.run(request, wait=False)
    except RefusedError as error:
        return Report(address, "failed", error=str(error)), False

    was_interrupted = False
    try:
        run = _await(run, client) if arguments.json else _watch(run, client)
    except KeyboardInterrupt:
        run, was_interrupted = client.cancel(run.id), True

    report = Report.of(address, run)
    if run.approval:
        # Nobody will be here for its result, and the popup would go on asking about it.
        client.cancel(run.id)
    save_files(run, client, arguments.out, report)
    return report, was_interrupted


def _await(run: Run, client: "TaskPilot") -> Run:
    """The extension ends a takeover by itself, once the user has got past the barrier."""
    run = client.get(run.id, wait=True)
    while run.approval and run.approval.kind == "takeover":
        print(f"taskpilot: {run.approval.gates[0].label}.", file=sys.stderr)
        for event in client.events(run.id):
            if isinstance(event, Approved) and event.approval_id == run.approval.id:
                break
        run = client.get(run.id, wait=True)
    return run


def _watch(run: Run, client: "TaskPilot") -> Run:
    from taskpilot_cli.terminal import ask, show_progress

    stream = client.events(run.id)
    labels: list[str] = []
    while True:
        show_progress(stream, run.url, labels)
        run = _await(run, client)
        if not run.approval:
            # What followed a takeover has not been shown yet.
            show_progress(stream, run.url, labels)
        if not run.approval or not sys.stdin.isatty():
            return run
        if (answer := ask(run.approval)) is None:
            return client.cancel(run.id)
        client.approve(run.id, run.approval.id, answer=answer, wait=False)
