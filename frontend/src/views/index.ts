import "./agents/agents-view";
import "./audio/audio-view";
import "./devices/devices-view";
import "./diagnostics/diagnostics-view";
import "./effects/effects-view";
import "./layers/layers-view";
import "./room/room-view";
import "./scenes/scenes-view";
