// Runs first in each page under test. It notes what goes wrong, and waits for a few frames after its first draw call.
const probe = (window.probe = { errors: [], hasStarted: false });
const note = (error) => probe.errors.push(String(error?.stack ? `${error}\n${error.stack}` : error));
addEventListener('error', (event) => note(event.error ?? event.message));
addEventListener('unhandledrejection', (event) => note(event.reason));
addEventListener('securitypolicyviolation', (event) => note(`${event.violatedDirective} blocked ${event.blockedURI}`));
console.error = (...parts) => note(parts.join(' '));

// Shaders are always compiled and linked. Filling pixels in software takes minutes, so it is done only for a screenshot.
const fillsPixels = document.currentScript.hasAttribute('data-pixels');
let hasDrawn = false;
for (const [{ prototype }, names] of [
  [WebGL2RenderingContext, ['drawElements', 'drawArrays', 'drawElementsInstanced']],
  [CanvasRenderingContext2D, ['fill', 'stroke', 'fillRect']],
]) {
  for (const name of names) {
    const draw = prototype[name];
    prototype[name] = function (...values) {
      hasDrawn = true;
      if (fillsPixels) draw.apply(this, values);
    };
  }
}
let frames = 0;
requestAnimationFrame(function count() {
  if (hasDrawn) frames++;
  if (frames < 3) return requestAnimationFrame(count);
  probe.hasStarted = true;
  window.requestAnimationFrame = () => 0; // Frames drawn in software would starve the browser of time to answer.
});
