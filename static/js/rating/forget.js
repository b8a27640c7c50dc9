// After a withdrawal, her unsent answers leave this device too.
import { Shelf } from "./shelf.js";

const shelf = new Shelf(document.getElementById("withdrawn").dataset.participant);
for (const key of shelf.keys()) shelf.remove(key);
