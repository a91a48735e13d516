"""Actions that read as a conversation: ask, wait for the answer, act."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from textual.app import App
from textual.dom import DOMNode
from textual.worker import get_current_worker

from fleetforge.errors import FleetforgeError
from fleetforge.files.text import problems_of

Node = TypeVar("Node", bound=DOMNode)
Arguments = ParamSpec("Arguments")


def flow(
    action: Callable[Concatenate[Node, Arguments], Awaitable[object]],
) -> Callable[Concatenate[Node, Arguments], None]:
    """Runs an async method in a worker, so that it can await dialogs. Its errors are shown."""

    @wraps(action)
    def start(node: Node, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        async def run() -> None:
            try:
                await action(node, *args, **kwargs)
            except (FleetforgeError, OSError) as error:
                from fleetforge.tui.common.dialogs import Message

                text = "\n".join(problems_of(error))
                node.app.push_screen(Message("That did not work", text, error=True))

        node.run_worker(run, group="flows")  # type: ignore[arg-type]

    return start


def current_app() -> App[Any]:
    """The app of the flow that is running."""
    return get_current_worker().node.app
