import { EngineError } from '@engine/math';

/** The code of the EngineError that `work` throws. Any other error goes on. */
export function codeOf(work: () => unknown) {
  try {
    work();
    return undefined;
  } catch (error) {
    if (error instanceof EngineError) return error.code;
    throw error;
  }
}
