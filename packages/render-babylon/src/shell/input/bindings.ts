import { EngineError } from '@engine/math';
import { isControl, type Bindings } from './controls';

const VERSION = 1;
const MAX_SAVE_LENGTH = 65_536;

export function checkControls(action: string, controls: readonly string[]): void {
  if (!Array.isArray(controls)) {
    throw new EngineError('BAD_BINDING', `The controls of "${action}" are not a list. Write them like ['KeyW'].`);
  }
  for (const control of controls) {
    if (isControl(control)) continue;
    throw new EngineError(
      'BAD_BINDING',
      `"${action}" is bound to ${JSON.stringify(control)}, which is not a control. ` +
        "Use a KeyboardEvent.code such as 'KeyW' or 'Space', or a name such as 'MouseLeft', 'WheelUp' or 'PadA'.",
    );
  }
}

export function writeBindings(actions: Bindings): string {
  return JSON.stringify({ version: VERSION, actions });
}

export function readBindings(text: string): Bindings {
  const saved = parse(text);
  if (typeof saved?.version === 'number' && saved.version > VERSION) {
    throw new EngineError(
      'BAD_SAVED_BINDINGS',
      `These bindings have version ${saved.version}, and this release reads ${VERSION}. Update @engine/render-babylon.`,
    );
  }
  if (saved?.version !== VERSION || !saved.actions || typeof saved.actions !== 'object') {
    throw new EngineError('BAD_SAVED_BINDINGS', 'This is not saved bindings. Pass the text that saveBindings() gave.');
  }
  for (const [action, controls] of Object.entries(saved.actions)) checkControls(action, controls);
  return saved.actions;
}

function parse(text: string): { version?: unknown; actions?: Bindings } | null {
  try {
    // trim() also removes the byte order mark that some editors add.
    return text.length <= MAX_SAVE_LENGTH ? JSON.parse(text.trim()) : null;
  } catch {
    return null;
  }
}
