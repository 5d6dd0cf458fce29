import type { AirGraph } from '../bake/air-graph';
import type { Obstacles } from '../rays/obstacles';
import { Point } from '../rays/point';
import { ANY } from '../rays/tree-ray';
import { BodyCover } from './body-cover';
import { GraphSearch } from './graph-search';
import { NO_NODE, NodeFinder } from './node-finder';
import { MAX_ROUTES, Route, type Propagation } from './route';
import { SurfaceEscape } from './surface-escape';
import { Tightener } from './tighten';
import { WallCounter } from './walls';

/** Before any search, a way round is tried this many metres to each side of what blocks the straight line. */
const SIDESTEP = 0.3;
/** A search goes on past its first route by this many metres, and this share of that route's length. */
const SLACK_METRES = 2.8;
const SLACK_SHARE = 0.01;
/** The most routes of one search that are tightened. */
const MAX_CANDIDATES = 4;
/** The cosines within which two routes are taken for one, before they are tightened and after. */
const SAME_CANDIDATE = Math.cos(0.5);
const SAME_ROUTE = Math.cos(0.2);
/** Where an exact search runs out of work, a hasty one is given this many times as much. */
const HASTE = 3;
const HASTY_WORK = 2;
/** The first search ignores bodies. Each later one goes round those that shut the routes found so far. */
const MAX_SEARCHES = 3;

/** Finds how a sound gets from one point to another. */
export class PathFinder {
  /** No route longer than this many metres is looked for. */
  maxLength = 0.5;
  /** What an exact search may spend, in the units of `TreeRay.work`. A hasty one that follows it may spend more. */
  maxWork = 0.5;
  readonly escape: SurfaceEscape;
  #obstacles: Obstacles;
  #nodes: NodeFinder;
  #search: GraphSearch;
  #tightener: Tightener;
  #walls: WallCounter;
  #cover: BodyCover;
  #listener = new Point();
  #source = new Point();
  /** Where each end joins the graph. */
  #listenerEntry = new Point();
  #sourceEntry = new Point();
  #candidate = new Route();
  /** For each candidate of this search, the last node that the listener sees, and the first that it does not. */
  #tried = new Route();
  #blocker = new Point();
  #axis = new Point();
  #side = new Point();
  #via = new Point();
  #direction = new Point();
  #otherDirection = new Point();

  constructor(obstacles: Obstacles, graph: AirGraph) {
    this.#obstacles = obstacles;
    this.#search = new GraphSearch(obstacles, graph);
    this.#nodes = new NodeFinder(obstacles);
    this.escape = new SurfaceEscape(obstacles);
    this.#tightener = new Tightener(obstacles);
    this.#walls = new WallCounter(obstacles);
    this.#cover = new BodyCover(obstacles, this.#walls);
  }

  get graph(): AirGraph {
    return this.#search.graph;
  }

  set graph(graph: AirGraph) {
    this.#search = new GraphSearch(this.#obstacles, graph);
  }

  /**
   * Works out `out` afresh. Its `listenerShift` must be set, since one listener's serves for many sounds.
   * @param mayReuse - Tightens the routes that `out` has, where it has any, and searches for no others.
   * @returns Whether any other route was looked for.
   */
  solve(listenerAt: Point, sourceAt: Point, mayReuse: boolean, out: Propagation): boolean {
    const obstacles = this.#obstacles;
    const { shutting } = this.#cover;
    this.escape.find(sourceAt, out.sourceShift);
    const listener = this.#listener.copy(listenerAt).addScaled(out.listenerShift, 1);
    const source = this.#source.copy(sourceAt).addScaled(out.sourceShift, 1);
    obstacles.selectBodies(listenerAt, sourceAt);
    shutting.count = 0;
    out.lowThrough = out.highThrough = 0;

    if (obstacles.castAtLevel(listener, source, ANY)) {
      this.#walls.measure(listener, source, true);
      out.lowThrough = this.#walls.low;
      out.highThrough = this.#walls.high;
      if (mayReuse && this.#retighten(out)) return false;
    }
    out.routeCount = 0;
    for (let search = 0; search < MAX_SEARCHES; search++) {
      this.#findRoutes(out);
      if (shutting.count === obstacles.solid.count || this.#hasOpenRoute(out)) break;
      for (let i = obstacles.solid.count; i < shutting.count; i++) obstacles.solid.add(shutting.items[i]);
    }
    return true;
  }

  #hasOpenRoute({ routes, routeCount }: Propagation): boolean {
    for (let i = 0; i < routeCount; i++) if (routes[i].lowPass > 0.5) return true;
    return false;
  }

  /** Returns false where the old routes no longer serve. */
  #retighten(out: Propagation): boolean {
    const obstacles = this.#obstacles;
    const count = out.routeCount;
    const wasOpen = this.#hasOpenRoute(out);
    for (let i = 0; i < count; i++) {
      const route = out.routes[i];
      // One that went round a body would be pulled through it.
      if (route.count === 2 || route.avoidsBodies) return false;
      const candidate = this.#candidate.clear().add(this.#listener);
      const { points } = route;
      const last = route.count - 1;
      // An end that has lost sight of its bend goes by way of where it was.
      if (obstacles.isBlocked(this.#listener, points[1])) {
        if (obstacles.isBlocked(this.#listener, route.solvedListener)) return false;
        candidate.add(route.solvedListener);
      }
      for (let bend = 1; bend < last; bend++) candidate.add(points[bend]);
      if (obstacles.isBlocked(this.#source, points[last - 1])) {
        if (obstacles.isBlocked(this.#source, route.solvedSource)) return false;
        candidate.add(route.solvedSource);
      }
      this.#finish(candidate.add(this.#source));
      route.copy(candidate);
    }
    return count === 0 || wasOpen === this.#hasOpenRoute(out);
  }

  #findRoutes(out: Propagation): void {
    const obstacles = this.#obstacles;
    const listener = this.#listener;
    const source = this.#source;
    const candidate = this.#candidate;
    if (!obstacles.isBlocked(listener, source)) return this.#keep(candidate.clear().add(listener).add(source), out);
    if (this.#sidestep(out)) return;

    const search = this.#search;
    const { graph } = search;
    const start = this.#nodes.find(graph, source, this.#sourceEntry);
    const end = start === NO_NODE ? NO_NODE : this.#nodes.find(graph, listener, this.#listenerEntry);
    if (end === NO_NODE || graph.components[start] !== graph.components[end]) return;
    if (this.#searchFrom(start, 1, this.maxWork, out) || obstacles.ray.work < search.lastWork) return;
    this.#searchFrom(start, HASTE, HASTY_WORK * this.maxWork, out);
  }

  /** Returns whether it found any route. */
  #searchFrom(start: number, haste: number, work: number, out: Propagation): boolean {
    const search = this.#search;
    const listener = this.#listener;
    const source = this.#source;
    const candidate = this.#candidate;
    search.haste = haste;
    search.maxLength = this.maxLength;
    search.lastWork = this.#obstacles.ray.work + work;
    search.start(this.#sourceEntry, start, this.#listenerEntry);
    const tried = this.#tried.clear();
    for (let node = search.next(); node !== NO_NODE && tried.count < 2 * MAX_CANDIDATES; node = search.next()) {
      search.maxLength = Math.min(search.maxLength, search.length * (1 + SLACK_SHARE) + SLACK_METRES);
      if (!this.#isNewOpening(node)) continue;
      candidate.clear().add(listener);
      if (this.#listenerEntry.distanceTo(listener) > 0) candidate.add(this.#listenerEntry);
      search.trace(node, candidate);
      if (this.#sourceEntry.distanceTo(source) > 0) candidate.add(this.#sourceEntry);
      this.#keep(candidate.add(source), out);
      if (haste > 1) break;
    }
    return tried.count > 0;
  }

  /** Many of the nodes that the listener sees lie in one opening. Notes this one, unless it does. */
  #isNewOpening(node: number): boolean {
    const obstacles = this.#obstacles;
    const tried = this.#tried;
    const seen = this.#via.read(this.graph.positions, 3 * node);
    const hidden = this.#search.parentOf(node, this.#blocker);
    const direction = this.#direction.between(this.#listener, seen).normalize();
    for (let i = 0; i < tried.count; i += 2) {
      const cosine = this.#otherDirection.between(this.#listener, tried.points[i]).normalize().dot(direction);
      if (cosine < SAME_CANDIDATE) continue;
      if (!obstacles.isBlocked(seen, tried.points[i + 1]) || !obstacles.isBlocked(hidden, tried.points[i]))
        return false;
    }
    tried.add(seen).add(hidden);
    return true;
  }

  /** Finds the ways round a post or a railing, which is most of what blocks a line in a furnished level. */
  #sidestep(out: Propagation): boolean {
    const obstacles = this.#obstacles;
    const listener = this.#listener;
    const source = this.#source;
    const blocker = this.#blocker.lerp(listener, source, obstacles.ray.fraction);
    const axis = this.#axis.between(listener, source).normalize();
    const side = this.#side.across(axis);
    let isFound = false;
    for (let turn = 0; turn < 4 && !(turn === 2 && isFound); turn++) {
      if (turn === 2) side.cross(axis, side);
      const via = this.#via.copy(blocker).addScaled(side, turn & 1 ? -SIDESTEP : SIDESTEP);
      if (obstacles.isBlocked(via, listener) || obstacles.isBlocked(via, source)) continue;
      isFound = true;
      this.#keep(this.#candidate.clear().add(listener).add(via).add(source), out);
    }
    return isFound;
  }

  #finish(route: Route): void {
    if (route.count > 2) this.#tightener.tighten(route);
    else route.measure();
    this.#cover.measure(route);
    route.solvedListener.copy(this.#listener);
    route.solvedSource.copy(this.#source);
    route.avoidsBodies = this.#obstacles.solid.count > 0;
  }

  /** Tightens a route, and keeps it in place of a worse one from the same direction, or of the worst of all. */
  #keep(route: Route, out: Propagation): void {
    this.#finish(route);
    const direction = this.#direction.between(route.points[0], route.points[1]).normalize();
    let rival: Route | undefined;
    let worst: Route | undefined;
    for (let i = 0; i < out.routeCount; i++) {
      const other = out.routes[i];
      const isSame =
        this.#otherDirection.between(other.points[0], other.points[1]).normalize().dot(direction) > SAME_ROUTE;
      if (isSame) rival = other;
      if (!worst || isBetter(worst, other)) worst = other;
    }
    if (out.routeCount === MAX_ROUTES) rival ??= worst;
    if (!rival) out.addRoute().copy(route);
    else if (isBetter(route, rival)) rival.copy(route);
  }
}

function isBetter(a: Route, b: Route): boolean {
  return a.lowPass * b.length * b.length > b.lowPass * a.length * a.length;
}
