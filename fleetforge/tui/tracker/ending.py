"""What both trackers' screens do about their file: show its slip, and leave it saved."""

from fleetforge.core.finished_game import result_code
from fleetforge.core.tracking.store import TrackedFile
from fleetforge.tui.common.dialogs import Ask, Message
from fleetforge.tui.common.flows import current_app


async def show_slip(file: TrackedFile) -> None:
    where = file.problem or f"Written to {file.slip_path}"
    code = f"Result code: {result_code(file.result)}"  # First, so that it is in view.
    await Message("Result", f"{code}\n\n{file.slip_body()}\n{where}", wide=True).ask()


async def may_leave(file: TrackedFile) -> bool:
    """Whether the game is saved, here or elsewhere, or the players give it up."""
    if file.problem:
        file.save()
    while problem := file.problem:
        from fleetforge.tui.common.pickers import pick_new_file

        answer = await Ask("Not saved", problem, "Save elsewhere", "Quit anyway", "Cancel").ask()
        if answer != "Save elsewhere":
            return answer == "Quit anyway"
        if path := await pick_new_file(current_app(), "Save the game", file.path):
            file.save_as(path)
    return True
