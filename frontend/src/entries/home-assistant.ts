/** What every page of Home Assistant loads. The Studio and the card's content come when shown. */
import "../home-assistant/card/card";
import "../home-assistant/panel";
