// The one WebSocket to the server.
import {
  CLOSE_UNPAIRED,
  CLOSE_WRONG_VERSION,
  type DeviceMessage,
  MAX_MESSAGE_BYTES,
  PROTOCOL_VERSION,
  type ServerMessage,
} from "../common/contracts";
import { loadPairing, type Paired } from "../common/pairing";
import { StepError } from "../common/protocol";
import { carryOut } from "./executor";
import { catchUp, interruptAll, noteStatus } from "./runs";

const PING_MS = 20_000;
const FIRST_RETRY_MS = 250;
// After this, the alarm takes over, and the worker may sleep between tries.
const LAST_RETRY_MS = 8_000;
// The second group is half of a surrogate pair, which is not valid in UTF-8.
const JSON_ESCAPE = /\\(?:\\|(ud[89a-f]..))/g;

let current: Promise<WebSocket | undefined> | undefined;
let retryMs = FIRST_RETRY_MS;

export function connect(): void {
  current ??= loadPairing().then((paired) => {
    if (paired) return open(paired);
    current = undefined;
    return undefined;
  });
}

export async function reconnect(): Promise<void> {
  retryMs = FIRST_RETRY_MS;
  (await current)?.close();
  connect();
}

function open(paired: Paired): WebSocket {
  const socket = new WebSocket(`${paired.server.replace("http", "ws")}/v1/device`);
  const send = (message: DeviceMessage) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(encode(message));
  };
  const pinging = setInterval(send, PING_MS, { type: "ping" });

  socket.onopen = () => send({ type: "hello", token: paired.token, protocol: PROTOCOL_VERSION });
  socket.onmessage = ({ data }) => {
    const message: ServerMessage = JSON.parse(data);
    if (message.type === "segment") {
      carryOut(message, paired, send);
    } else if (message.type === "run_changed") {
      noteStatus(message.run_id, message.status);
    } else {
      retryMs = FIRST_RETRY_MS;
      chrome.storage.session.remove("outdated");
      catchUp(message.unfinished);
    }
  };
  socket.onclose = ({ code }) => {
    clearInterval(pinging);
    current = undefined;
    interruptAll();
    if (code === CLOSE_WRONG_VERSION) {
      chrome.storage.session.set({ outdated: true });
    } else if (code !== CLOSE_UNPAIRED && retryMs <= LAST_RETRY_MS) {
      setTimeout(connect, retryMs);
      retryMs *= 2;
    }
  };
  return socket;
}

function encode(message: DeviceMessage): string {
  const json = JSON.stringify(message);
  // A character takes up to three bytes, so only a long message needs measuring.
  if (json.length * 3 > MAX_MESSAGE_BYTES && new Blob([json]).size > MAX_MESSAGE_BYTES) {
    const limit = `${MAX_MESSAGE_BYTES / 2 ** 20} MB`;
    throw new StepError("too_large", `This page holds more than the limit of ${limit}.`);
  }
  return json.includes("\\ud")
    ? json.replace(JSON_ESCAPE, (whole, half) => (half ? "\uFFFD" : whole))
    : json;
}
