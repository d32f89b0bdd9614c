import "./devices/devices-view";
import "./effects/effects-view";
import "./room/room-view";
