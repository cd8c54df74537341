// The page script. Saving must be in place before Label Studio asks for a task, so it does not wait for the rest.
import { watchServer } from "./saving/index.js";

watchServer();
const { followEditor } = await import("./page/follow.js");
followEditor();
