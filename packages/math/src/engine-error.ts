import type { ErrorCode } from './error-codes';

export type { ErrorCode, ErrorCodes } from './error-codes';

const BRAND = Symbol.for('@engine/error');

/**
 * The one error that every `@engine` package throws. Its message gives the cause and the remedy.
 * @example if (error instanceof EngineError && error.code === 'FILE_DAMAGED') rebuild();
 */
export class EngineError extends Error {
  /** Stays the same from release to release, where the message may be reworded. */
  readonly code: ErrorCode;

  /** `options.cause` keeps the lower-level error, where there is one. */
  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'EngineError';
    this.code = code;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** Lets `instanceof` hold across copies of this package, such as its ESM and CommonJS builds in one program. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (this !== EngineError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}
