/** The steps of a trace. A step's index counts the steps that are shown; its tick is as in predecon/data/steps.py. */

/** @typedef {{visit: number, phaseIndex: number}} Moment */

export class Timeline {
  /**
   * @param {Protocol.TracePayload} trace
   * @param {Protocol.PointsPayload} points
   */
  constructor(trace, points) {
    this.trace = trace;
    this.points = points;
    this.visitCount = points.x.length;
    this.lastIndex = this.visitCount * trace.phases.length + 1;
  }

  /**
   * @param {number} index
   * @returns {Moment | null} Null at the start and the end.
   */
  getMoment(index) {
    if (index <= 0 || index >= this.lastIndex) return null;
    const phaseCount = this.trace.phases.length;
    return { visit: Math.floor((index - 1) / phaseCount), phaseIndex: (index - 1) % phaseCount };
  }

  /**
   * @param {number} visit
   * @param {number} phaseIndex
   */
  getIndex(visit, phaseIndex) {
    return Math.min(1 + visit * this.trace.phases.length + phaseIndex, this.lastIndex);
  }

  /** @param {number} index */
  getTick(index) {
    const moment = this.getMoment(index);
    if (!moment) return index <= 0 ? 0 : this.trace.endTick;
    return this.trace.phases[moment.phaseIndex].firstTick + moment.visit * this.trace.ticksPerVisit;
  }

  /**
   * @param {number} tick
   * @returns {number} The index of the last step at or before the tick.
   */
  findTick(tick) {
    if (tick <= 0) return 0;
    const { phases, ticksPerVisit } = this.trace;
    const visit = Math.floor((tick - phases[0].firstTick) / ticksPerVisit);
    return this.getIndex(
      visit,
      phases.findLastIndex(({ firstTick }) => firstTick + visit * ticksPerVisit <= tick),
    );
  }

  /**
   * @param {number} index
   * @returns {string} As in a link: start, end, or 6.core.
   */
  getName(index) {
    const moment = this.getMoment(index);
    if (!moment) return index <= 0 ? "start" : "end";
    return this.trace.phases[moment.phaseIndex].stepNameTemplate.replace("{visit}", String(moment.visit + 1));
  }

  /** @param {number} index */
  findNextVisit(index) {
    if (index <= 0) return this.getIndex(0, 0);
    return this.getIndex((this.getMoment(index)?.visit ?? this.visitCount) + 1, 0);
  }

  /**
   * @param {number} index
   * @returns {number} The next step at which either algorithm starts a cluster, or the end.
   */
  findNextCluster(index) {
    const now = this.getTick(index);
    const { tracks, endTick } = this.trace;
    return this.findTick(
      Math.min(...tracks.map((track) => track.clusterStartTicks.find((tick) => tick > now) ?? endTick)),
    );
  }

  /**
   * @param {Timeline} other
   * @param {number} tick On the other timeline.
   * @returns {number} The step here that examines the same point in the same phase.
   */
  findCorresponding(other, tick) {
    const moment = other.getMoment(other.findTick(tick));
    if (!moment) return tick <= 0 ? 0 : this.lastIndex;
    const [track] = this.trace.tracks;
    const otherTrack = other.trace.tracks.find(({ title }) => title === track.title) ?? other.trace.tracks[0];
    let point = otherTrack.examined[moment.visit];
    const name = other.points.names[point];
    if (this.points.names[point] !== name) point = this.points.names.indexOf(name);
    const visit = point < 0 ? moment.visit : track.examined.indexOf(point);
    return this.findTick(tick + (visit - moment.visit) * this.trace.ticksPerVisit);
  }
}
