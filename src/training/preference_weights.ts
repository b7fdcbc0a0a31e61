/** The parameters of a preferences sheet while it is fitted. */
import { groupBy } from "../syntax/group_by.ts";
import {
  acceptsValueList,
  type PreferenceCondition,
  type PreferenceTable,
} from "../grammar/preferences.ts";
import type { Rule } from "../grammar/rule.ts";
import { COST_SCALE, type Row } from "../grammar/sheets/sheets.ts";
import { clusterCosts, type CostCluster } from "./cluster_costs.ts";

/** A rule id or a group: a value of the sheet's `rule` column. */
interface Target {
  name: string;
  rules: readonly Rule[];
}

/** The AdaGrad learning rate, in cost units. */
const LEARNING_RATE = 0.2 * COST_SCALE;
/** A parameter with a smaller absolute cost is neither selected nor written. */
const MIN_COST = 0.05 * COST_SCALE;
/** A parameter's curvature is estimated as the sum of its squared gradients to this power. */
const CURVATURE_EXPONENT = 0.7;
/** Scales the saliency of an unselected parameter, whose average lags since it restarts from 0. */
const UNSELECTED_SALIENCY_MULTIPLIER = 2.25;
/** A condition that holds in this fraction of a target's uses is merged into `always`. */
const CONSTANT_CONDITION_FRACTION = 0.98;

/**
 * One cost for each pair of a condition and a target, trained by an averaged perceptron with
 * AdaGrad steps. A rule's cost is its own plus its group's, so rare rules learn from their group.
 * Only the selected parameters are written to the table that the chart reads. The others are still
 * updated, so one that would correct the remaining errors enters at the next selection.
 *
 * A parameter's index is `conditionRow * targetCount + targetIndex`.
 */
export class PreferenceWeights {
  readonly #table: PreferenceTable;
  readonly #ruleCount: number;
  readonly #targets: Target[];
  /** For each rule, the indices of its targets. */
  readonly #targetIndices: number[][];
  readonly #costs: Float64Array;
  /** The sum of each update times its step number, from which the average follows. */
  readonly #weightedUpdates: Float64Array;
  readonly #squaredGradients: Float32Array;
  /** How often each parameter applied, in a gold or a predicted derivation. */
  readonly #useCounts: Uint32Array;
  readonly #gradient = new Map<number, number>();
  /**
   * Maps each selected parameter to the sorted parameters of its row, the first of which stores
   * their cost. Before the first selection, every parameter is selected and has its own row.
   */
  #rows: Map<number, number[]> | undefined;
  #stepCount = 0;

  /**
   * @param table A table of zeros, with every condition that may be fitted.
   * @param rules The grammar's rules.
   */
  constructor(table: PreferenceTable, rules: readonly Rule[]) {
    const groups = [...groupBy(rules, ({ group }) => group)]
      .filter(([name, members]) => name && members.length > 1)
      .map(([name, members]) => ({ name, rules: members }));
    this.#table = table;
    this.#ruleCount = rules.length;
    this.#targets = [...groups, ...rules.map((rule) => ({ name: rule.id, rules: [rule] }))];
    this.#targetIndices = rules.map((rule) =>
      this.#targets.flatMap((target, index) => target.rules.includes(rule) ? index : [])
    );
    const size = (table.conditions.length + 1) * this.#targets.length;
    this.#costs = new Float64Array(size);
    this.#weightedUpdates = new Float64Array(size);
    this.#squaredGradients = new Float32Array(size);
    this.#useCounts = new Uint32Array(size);
  }

  /**
   * Adds one rule application to the current sentence's gradient.
   *
   * @param rule The rule.
   * @param offsets The table offsets of the conditions that held.
   * @param sign 1 for a step of the predicted derivation, and -1 for a step of the gold one.
   */
  addStep(rule: Rule, offsets: readonly number[], sign: 1 | -1): void {
    for (const offset of offsets) {
      for (const targetIndex of this.#targetIndices[rule.index]) {
        const parameter = this.#getParameter(offset, targetIndex);
        const first = this.#rows?.get(parameter)?.[0] ?? parameter;
        this.#useCounts[parameter]++;
        this.#gradient.set(first, (this.#gradient.get(first) ?? 0) + sign);
      }
    }
  }

  /** Applies the current sentence's gradient, and clears it. */
  update(): void {
    this.#stepCount++;
    for (const [parameter, gradient] of this.#gradient) {
      if (gradient === 0) continue;
      const scale = Math.sqrt(1 + (this.#squaredGradients[parameter] += gradient ** 2));
      const change = Math.round(LEARNING_RATE * gradient / scale);
      this.#addCost(parameter, change);
      this.#weightedUpdates[parameter] += change * this.#stepCount;
    }
    this.#gradient.clear();
  }

  /**
   * Selects the most salient parameters at their averaged costs, and sets the rest to 0. The
   * saliency estimates the loss that removing a parameter would add.
   *
   * @param maxCount The number of parameters to select.
   * @param maxRowCount The number of rows for them to share. Once they share rows, no further
   *   selection may follow.
   */
  selectParameters(maxCount: number, maxRowCount = maxCount): void {
    const averages = this.#computeAverages();
    this.#mergeConstantConditions(averages);
    const candidates: (CostCluster & { saliency: number })[] = [];
    averages.forEach((cost, parameter) => {
      if (Math.abs(cost) < MIN_COST) return;
      const curvature = (1 + this.#squaredGradients[parameter]) ** CURVATURE_EXPONENT;
      const multiplier = this.#isSelected(parameter) ? 1 : UNSELECTED_SALIENCY_MULTIPLIER;
      const saliency = multiplier * curvature * cost ** 2;
      candidates.push({ parameters: [parameter], cost, curvature, saliency });
    });
    const selected = candidates.sort((a, b) => b.saliency - a.saliency).slice(0, maxCount);
    const groups = groupBy(selected, ({ parameters: [parameter] }) => {
      const { when } = this.#getCondition(parameter);
      return acceptsValueList(when) ? `${parameter % this.#targets.length} ${when}` : parameter;
    });
    for (const array of [this.#costs, this.#weightedUpdates, this.#table.costs]) array.fill(0);
    this.#stepCount = 0;
    this.#rows = new Map();
    for (const { parameters, cost } of clusterCosts([...groups.values()], maxRowCount)) {
      const [first, ...others] = parameters.sort((a, b) => a - b);
      for (const parameter of parameters) this.#rows.set(parameter, parameters);
      for (const other of others) this.#squaredGradients[first] += this.#squaredGradients[other];
      this.#addCost(first, Math.round(cost));
    }
  }

  /** @returns The selected rows with their averaged weights, by target and then by condition. */
  toRows(): Row<"preferences">[] {
    const averages = this.#computeAverages(), targetCount = this.#targets.length;
    return [...new Set(this.#rows?.values())]
      .filter(([first]) => Math.abs(averages[first]) >= MIN_COST)
      .sort(([a], [b]) => a % targetCount - b % targetCount || a - b)
      .map((parameters) => ({
        rule: this.#targets[parameters[0] % targetCount].name,
        when: this.#getCondition(parameters[0]).when,
        value: parameters.map((parameter) => this.#getCondition(parameter).value).join(" "),
        weight: (-averages[parameters[0]] / COST_SCALE).toFixed(2),
      }));
  }

  /** Returns the average costs since the last selection. */
  #computeAverages(): Float64Array {
    return this.#costs.map((cost, parameter) =>
      cost - this.#weightedUpdates[parameter] / Math.max(1, this.#stepCount)
    );
  }

  #getParameter(offset: number, targetIndex: number): number {
    return offset / this.#ruleCount * this.#targets.length + targetIndex;
  }

  #getCondition(parameter: number): PreferenceCondition {
    return this.#table.conditions[Math.floor(parameter / this.#targets.length) - 1];
  }

  #isSelected(parameter: number): boolean {
    return this.#rows?.has(parameter) ?? true;
  }

  #addCost(parameter: number, change: number): void {
    this.#costs[parameter] += change;
    if (!this.#isSelected(parameter)) return;
    const { rules } = this.#targets[parameter % this.#targets.length];
    for (const member of this.#rows?.get(parameter) ?? [parameter]) {
      const { offset } = this.#getCondition(member);
      for (const { index } of rules) this.#table.costs[offset + index] += change;
    }
  }

  #mergeConstantConditions(costs: Float64Array): void {
    for (const targetIndex of this.#targets.keys()) {
      const always = this.#getParameter(this.#table.alwaysOffset, targetIndex);
      const minCount = CONSTANT_CONDITION_FRACTION * this.#useCounts[always];
      for (const { offset } of this.#table.conditions) {
        const parameter = this.#getParameter(offset, targetIndex);
        if (parameter === always || this.#useCounts[parameter] < minCount) continue;
        if (this.#isSelected(parameter)) costs[always] += costs[parameter];
        costs[parameter] = 0;
      }
    }
  }
}
