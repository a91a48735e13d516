"""Fields of a stored file that hold a list or an event of whichever game they state."""

from typing import Annotated, Any

from pydantic import BeforeValidator, SerializeAsAny, WithJsonSchema

from fleetforge.core.event import Event
from fleetforge.core.registry import DEFAULT_SYSTEM, known_system
from fleetforge.core.stored_list import StoredList
from fleetforge.core.system import AnySystem, system_of


def _stated_in(data: dict[str, Any]) -> AnySystem:
    stated = next((value for key, value in data.items() if key.lower() == "system"), DEFAULT_SYSTEM)
    return system_of(known_system(str(stated).lower()))


def _as_list(data: Any) -> Any:
    return _stated_in(data).list_type.model_validate(data) if isinstance(data, dict) else data


def _as_event(data: Any) -> Any:
    return _stated_in(data).event_type.model_validate(data) if isinstance(data, dict) else data


_AS_ITS_OWN_FILE = WithJsonSchema({"type": "object", "description": "As in a file of its own."})

AnyList = Annotated[SerializeAsAny[StoredList], BeforeValidator(_as_list), _AS_ITS_OWN_FILE]
AnyEvent = Annotated[SerializeAsAny[Event], BeforeValidator(_as_event), _AS_ITS_OWN_FILE]
