"""Commands that keep several arrangements of the devices on the canvas."""

from msgspec.structs import replace

from ..engine import Engine
from ..model import schema
from ..model.arrangements import with_layout
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.scenes import new_id, without
from ..model.schema import required
from ..model.selectors import reference, select
from ..model.state import DEFAULT_LAYOUT_ID, Layout
from .arguments import BY_NAME
from .table import command

MAX_LAYOUTS = 64

_LAYOUT = {required("layout", f"The layout, {BY_NAME}"): schema.TEXT}


@command("List layouts", role="read")
async def list_layouts(engine: Engine) -> Json:
    """List the arrangements of the devices. get_layout gives the active one's places."""
    state = engine.state
    layouts = state.layouts.values()
    return {
        "layouts": [reference(each) | {"active": each.id == state.layout_id} for each in layouts]
    }


@command("Create layout", {required("name", "The layout's name"): schema.NAME}, idempotent=False)
async def create_layout(engine: Engine, name: str) -> Json:
    """Go on in a copy of the active layout, so that moving devices leaves the old one as it is."""
    layout = Layout(name, new_id())
    async with engine.edit(set_up=True) as draft:
        layouts = draft.state.layouts
        if any(each.name.casefold() == name.casefold() for each in layouts.values()):
            raise ConflictError(f"a layout named {name!r} exists; choose another name")
        if len(layouts) >= MAX_LAYOUTS:
            raise ConflictError(f"there are already {MAX_LAYOUTS} layouts; delete one first")
        state = replace(draft.state, layouts=layouts | {layout.id: layout})
        draft.state = with_layout(state, layout.id)
    return {"layout": reference(layout)}


@command("Activate layout", _LAYOUT, role="control")
async def activate_layout(engine: Engine, layout: str) -> Json:
    """Move the devices to their places in another layout."""
    async with engine.edit() as draft:
        chosen = select(draft.state.layouts.values(), layout, "layout")
        draft.state = with_layout(draft.state, chosen.id)
    return {"layout": reference(chosen)}


@command("Delete layout", _LAYOUT, destructive=True, idempotent=False)
async def delete_layout(engine: Engine, layout: str) -> Json:
    """Delete a layout that no scene uses. If it is active, the Default layout takes over."""
    async with engine.edit(set_up=True) as draft:
        state = draft.state
        chosen = select(state.layouts.values(), layout, "layout")
        if chosen.id == DEFAULT_LAYOUT_ID:
            raise BadArgumentError("layout", "the Default layout cannot be deleted")
        if users := [scene.name for scene in state.scenes.values() if scene.layout_id == chosen.id]:
            raise ConflictError(f"these scenes use it: {', '.join(users)}")
        if state.layout_id == chosen.id:
            state = with_layout(state, DEFAULT_LAYOUT_ID)
        draft.state = replace(state, layouts=without(state.layouts, chosen.id))
    return {"deleted": True, "layout": reference(chosen)}
