"""Reads the arguments, and turns any error into one sentence and an exit code."""

import argparse
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from taskpilot import TaskPilotError, __version__
from taskpilot_cli.errors import WrongCallError

DEFAULT_PORT = 7457


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ValueError(text)
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="taskpilot", description="Say what you want done in a browser, and have it done."
    )
    parser.add_argument("--version", action="version", version=f"taskpilot {__version__}")
    commands = parser.add_subparsers(dest="subcommand", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    up = command("up", "start the server, and open a browser with the extension")
    up.add_argument("--port", type=port, default=DEFAULT_PORT, help="default %(default)s")
    up.add_argument("--no-browser", action="store_true", help="only serve")

    run = command("run", "carry out a sentence in TaskPilot's own browser")
    run.add_argument("command", metavar="SENTENCE", help='such as "export the table to CSV"')
    where = run.add_mutually_exclusive_group(required=True)
    where.add_argument("--url", help="the page to start on")
    where.add_argument("--urls", type=Path, metavar="FILE", help="a file with an address a line")
    run.add_argument(
        "--each", type=Path, metavar="FILE", help="run once for each row of CSV or XLSX"
    )
    run.add_argument("--sheet", metavar="NAME", help="which sheet of the workbook to read")
    run.add_argument(
        "--resend", choices=("unknown", "all"), help="with --each, send such rows again"
    )
    run.add_argument("--out", type=Path, default=Path(), metavar="DIR", help="where files go")
    run.add_argument("--profile", type=Path, metavar="FILE", help="your details, as JSON")
    run.add_argument(
        "--attach", type=Path, action="append", default=[], metavar="FILE", help="a file to upload"
    )
    run.add_argument(
        "--secret",
        action="append",
        default=[],
        metavar="NAME",
        help="an environment variable to type",
    )
    run.add_argument("--model", metavar="NAME", help="a provider, provider:model, or none")
    run.add_argument("--max-tokens", type=int, metavar="N", help="the most that a run may use")
    run.add_argument("--max-cost", type=float, metavar="USD", help="the most that a run may spend")
    run.add_argument("--schema", type=Path, metavar="FILE", help="a JSON Schema for the result")
    run.add_argument("--agent", default="", metavar="NAME", help="whose memory to use")
    run.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="a routine's parameter"
    )
    run.add_argument("--fresh", action="store_true", help="plan anew, even if a routine fits")
    run.add_argument("--yes", action="store_true", help="approve every gated step")
    run.add_argument(
        "--json", action="store_true", help="print a line of JSON for each address or row"
    )
    run.add_argument("--show", action="store_true", help="show the browser's window")

    plan = command("plan", "show how a sentence would be carried out, with no browser")
    plan.add_argument("command", metavar="SENTENCE", help="or - to read a sentence a line")
    plan.add_argument("--json", action="store_true", help="print a line of JSON for each sentence")

    _add_memory_verbs(command("memory", "view and delete notes, routines and stand-ins"))
    command("pair", "print a link that connects the extension in your own browser")
    command("doctor", "say what is set up, what is missing and how to mend it")
    return parser


def _add_memory_verbs(memory: argparse.ArgumentParser) -> None:
    verbs = memory.add_subparsers(dest="verb", required=True, metavar="VERB")

    def verb(name: str, summary: str) -> argparse.ArgumentParser:
        parser = verbs.add_parser(name, help=summary, description=summary)
        parser.add_argument("--agent", metavar="NAME", help="this agent's part of memory")
        parser.add_argument("--json", action="store_true", help="print JSON")
        return parser

    verb("ls", "list what is remembered")
    verb("show", "show one thing in full").add_argument("id", metavar="ID", help="or its start")
    verb("add", "keep a note for a model that plans").add_argument("text", metavar="NOTE")
    forget = verb("forget", "delete for good")
    forget.add_argument("ids", nargs="*", metavar="ID", help="or its start")
    forget.add_argument("--all", action="store_true", help="everything, recordings included")


def main() -> int:
    arguments = _parser().parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        code: int = import_module(f"taskpilot_cli.commands.{arguments.subcommand}").main(arguments)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return 1
    except BrokenPipeError:
        # Python would otherwise complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (TaskPilotError, OSError) as error:
        print(f"taskpilot: {error}", file=sys.stderr)
        return 2 if isinstance(error, WrongCallError) else 1
