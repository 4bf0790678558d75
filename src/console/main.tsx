import { render } from "preact";
import { App } from "./app.tsx";
import { watchKey } from "./key.ts";
import { startScrollRestoration } from "./scroll.ts";

watchKey();
startScrollRestoration();
render(<App />, document.body.appendChild(document.createElement("div")));
