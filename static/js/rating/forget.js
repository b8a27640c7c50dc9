// After a withdrawal, her unsent answers leave this device too.
import { Outbox } from "./outbox.js";

for (const key of new Outbox(document.getElementById("withdrawn").dataset.participant).keys()) localStorage.removeItem(key);
