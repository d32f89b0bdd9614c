import "./room/room-view";
