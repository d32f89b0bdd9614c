"""The command that lets another program paint this engine's devices."""

from msgspec.structs import replace

from ..devices.drivers.ddp import DDP_PORT
from ..devices.udp import is_ip_address
from ..engine import Engine
from ..inputs.ddp_receiver import listen
from ..model import schema
from ..model.addresses import host_and_port
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.schema import optional, required
from ..model.state import ReceiverChoice
from .table import command


@command(
    "Set DDP receiver",
    {
        required("enabled", "Whether to listen"): schema.BOOLEAN,
        optional("host", "The IP address to listen on", "0.0.0.0"): schema.HOST,
        optional("port", "The UDP port; 0 takes a free one", DDP_PORT): schema.integer(0, 65535),
        optional("sender", "Take frames only from this IP address"): schema.HOST,
        optional(
            "timeout_s", "Go dark when frames have stopped for this long; 0 never does", 2.5
        ): schema.number(0, 3600),
    },
    # Only a person may open a port that has no password.
    mcp=None,
)
async def set_ddp_receiver(
    engine: Engine, enabled: bool, host: str, port: int, timeout_s: float, sender: str | None = None
) -> Json:
    """Listen for DDP from another engine or program. The effect `ddp_input` shows it."""
    for key, address in {"host": host, "sender": sender}.items():
        if address and not is_ip_address(address):
            raise BadArgumentError(key, "expected an IP address, not a name")
    choice = ReceiverChoice(host, port, timeout_s, sender) if enabled else None
    async with engine.edit(set_up=True) as draft:
        old, old_port = draft.state.receiver, engine.receiver.port
        if choice and old and old_port and old.host == host and port in (0, old_port):
            choice = replace(choice, port=old_port)
        elif choice and port != old_port:
            try:
                with listen(choice) as trial:
                    choice = replace(choice, port=trial.getsockname()[1])
            except OSError as error:
                where = host_and_port(host, port)
                raise ConflictError(f"cannot listen on {where}: {error.strerror}") from None
        draft.state = replace(draft.state, receiver=choice)
    return {"enabled": enabled, "port": engine.receiver.port, "problem": engine.receiver.problem}
