// The browser knows no rules: it shows what the server drew, and posts what was touched.
import "./forms.js";
import "./help.js";
import "./live.js";
import "./map.js";
import "./pieces.js";
import "./replay.js";
import "./review.js";
