// The browser knows no rules: it shows what the server drew, and posts what was touched.
import "./awaiting.js";
import "./editor.js";
import "./forms.js";
import "./help.js";
import "./live.js";
import "./map.js";
import "./pad.js";
import "./pieces.js";
import "./replay.js";
