// What only Lucky 7's table does.
import "./lucky7/falling.js";
import "./lucky7/tally.js";
