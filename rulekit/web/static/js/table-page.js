// One page serves both a table at one screen and a room, where each person has a device.

import { startTable } from "./table.js";

if (location.pathname.startsWith("/room/")) import("./room/page.js");
else startTable();
