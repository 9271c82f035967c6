// Widget libraries for the tests' pages, bundled when the tests start.
export { EditorView as CodeView } from "@codemirror/view";
export { default as AirDatepicker } from "air-datepicker";
export { default as english } from "air-datepicker/locale/en";
export { MaskInput } from "maska";
export { create as slider } from "nouislider";
export { h, render } from "preact";
export { useState } from "preact/hooks";
export { schema } from "prosemirror-schema-basic";
export { EditorState } from "prosemirror-state";
export { EditorView as ProseView } from "prosemirror-view";
export { default as SlimSelect } from "slim-select";

import "air-datepicker/air-datepicker.css";
import "nouislider/dist/nouislider.css";
import "slim-select/styles";
