// The browser knows no rules: it shows what the server drew, and posts what was touched.
import "./taps.js"; // first, since it stops clicks before any other module hears of them
import "./awaiting.js";
import "./claim.js";
import "./editor.js";
import "./forms.js";
import "./help.js";
import "./live.js";
import "./map.js";
import "./new-table.js";
import "./pad.js";
import "./panels.js";
import "./pieces.js";
import "./replay.js";
