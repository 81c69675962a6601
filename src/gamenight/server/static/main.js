// Loads every script. None knows any rules: they show what the server drew, and post what was touched.
import "./taps.js"; // first, since it stops clicks before any other module hears of them
import "./menu.js";
import "./alerts.js";
import "./cards.js";
import "./claim.js";
import "./editor.js";
import "./follow.js";
import "./forms.js";
import "./agreements.js";
import "./hints.js";
import "./live.js";
import "./map.js";
import "./new-table.js";
import "./pad.js";
import "./panels.js";
import "./panes.js";
import "./pieces.js";
import "./pointed.js";
import "./pointing.js";
import "./presence.js";
import "./recap.js";
import "./refresh.js";
import "./replay.js";
import "./room.js";
import "./sheets.js";
import "./sign-in.js";
import "./talk.js";
import "./tips.js";
import "./tooltips.js";
import "./wake-lock.js";
import "./focus.js"; // last, since it looks at what the others have shown
