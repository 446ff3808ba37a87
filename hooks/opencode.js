// Puts the project's memory before OpenCode's agent. Written by `continuity init`.
import { spawn } from "node:child_process"
import { join } from "node:path"

const TIMEOUT_MS = 10000
const TOOLS = new Set(["read", "edit", "multiedit", "write", "apply_patch", "patch", "bash"])

// Resolves to the text for the agent, or "". A rejection here would fail the agent's tool call.
function hook(root, event, payload) {
  const [program, first] =
    process.platform === "win32"
      ? ["continuity", "hook"]
      : ["sh", join(root, ".agents", "hooks", "continuity.sh")]
  return new Promise((resolve, reject) => {
    const chunks = []
    const child = spawn(program, [first, "opencode", event], {
      cwd: root,
      stdio: ["pipe", "pipe", "ignore"],
      windowsHide: true,
    })
    const timer = setTimeout(() => {
      child.kill()
      reject()
    }, TIMEOUT_MS).unref()
    child.on("error", reject)
    child.on("close", () => {
      clearTimeout(timer)
      resolve(Buffer.concat(chunks).toString("utf8"))
    })
    child.stdout.on("data", (chunk) => chunks.push(chunk))
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify(payload))
  })
    .then((output) => JSON.parse(output).additionalContext ?? "")
    .catch(() => "")
}

export const Continuity = async ({ directory, worktree }) => {
  const sessions = new Map()

  function session(id) {
    if (!sessions.has(id)) sessions.set(id, { source: "resume" })
    return sessions.get(id)
  }

  function ask(event, input, output) {
    const { source, parentID } = session(input.sessionID)
    return hook(worktree, event, { cwd: directory, source, parentID, input, output })
  }

  return {
    event: async ({ event }) => {
      const { sessionID, info } = event.properties ?? {}
      if (event.type === "session.created") {
        Object.assign(session(sessionID ?? info?.id), { source: "startup", parentID: info?.parentID })
      } else if (event.type === "session.compacted") {
        Object.assign(session(sessionID), { source: "compact", packet: undefined })
      } else if (event.type === "session.deleted") {
        sessions.delete(sessionID ?? info?.id)
      }
    },

    // Runs for every request. The packet is kept, so that the prompt cache holds.
    "experimental.chat.system.transform": async ({ sessionID }, output) => {
      if (!sessionID) return
      const known = session(sessionID)
      known.packet ??= ask(known.parentID ? "subagent-start" : "session-start", { sessionID })
      const packet = await known.packet
      if (packet) output.system.push(packet)
    },

    "tool.execute.after": async (input, output) => {
      if (!TOOLS.has(input.tool) || typeof output?.output !== "string") return
      const note = await ask("posttool", input, { output: input.tool === "bash" ? output.output : "" })
      if (note) output.output += `\n\n${note}`
    },
  }
}
