import "./devices/devices-view";
import "./room/room-view";
