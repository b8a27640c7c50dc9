// After a withdrawal, her unsent answers leave this device too.
import { AnswerStore } from "./answer_store.js";

const store = new AnswerStore(document.getElementById("withdrawn").dataset.participant);
for (const key of store.keys()) store.remove(key);
