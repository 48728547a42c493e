import("./second.js");
