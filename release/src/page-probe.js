// Runs first in each page under test. It notes what goes wrong, and counts the frames in which something is drawn.
const probe = (window.probe = { errors: [], frames: 0 });
const note = (error) => probe.errors.push(String(error?.stack ? `${error}\n${error.stack}` : error));
addEventListener('error', (event) => note(event.error ?? event.message));
addEventListener('unhandledrejection', (event) => note(event.reason));
addEventListener('securitypolicyviolation', (event) => note(`${event.violatedDirective} blocked ${event.blockedURI}`));
console.error = (...parts) => note(parts.join(' '));

let hasDrawn = false;
for (const [{ prototype }, names] of [
  [WebGL2RenderingContext, ['drawElements', 'drawArrays', 'drawElementsInstanced']],
  [CanvasRenderingContext2D, ['fill', 'stroke', 'fillRect']],
]) {
  for (const name of names) {
    const draw = prototype[name];
    prototype[name] = function (...values) {
      hasDrawn = true;
      return draw.apply(this, values);
    };
  }
}
requestAnimationFrame(function count() {
  if (hasDrawn) probe.frames++;
  hasDrawn = false;
  requestAnimationFrame(count);
});
