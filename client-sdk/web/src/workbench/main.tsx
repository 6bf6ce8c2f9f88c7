import { render } from "preact";

render(<h1>Fray workbench</h1>, document.body);
