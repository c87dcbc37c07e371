import { describe, expect, it } from 'vitest';
import { changeSettings, parseSettings } from '../../src/settings/file';

describe('the settings file', () => {
  it('is made with a version, and read back', () => {
    const text = changeSettings(undefined, { label: 'y', bins: { age: 5 } });
    expect(JSON.parse(text)).toEqual({ version: 1, label: 'y', bins: { age: 5 } });
    expect(parseSettings(text)).toEqual({ label: 'y', bins: { age: 5 } });
  });

  it('keeps comments and other keys through a change', () => {
    const text = changeSettings('\uFEFF{\n  // Ours\n  "version": 1,\n  "budget": 3,\n  "count": "n"\n}', {
      label: 'y',
      count: null,
      exclude: null,
    });
    expect(text).toContain('// Ours');
    expect(parseSettings(text)).toEqual({ budget: 3, label: 'y' });
  });

  it('opens, and can be changed, with keys that no longer mean anything', () => {
    const text = '{"version": 1, "target": 0.8, "minCell": 5, "minimizeLearner": "cells", "count": "n"}';
    expect(parseSettings(changeSettings(text, { label: 'y' }))).toEqual({ count: 'n', label: 'y' });
  });

  it.each([
    ['{\n"version": 1,\n"label": \n}', 'bad-settings', 4, /not valid JSON/],
    ['{\n"version": 1,\n"lable": "y"\n}', 'bad-settings', 3, /"lable" is not a known key/],
    ['{\n"version": 1,\n"bins": {\n"age": 1}}', 'bad-settings', 4, /"bins.age" must be/],
    ['{"label": "y"}', 'bad-settings', 1, /"version" is missing/],
    ['null', 'bad-settings', 1, /one JSON object/],
    ['{\n"version": 2, "novelty": true}', 'newer-settings', 2, /newer Fair Audit/],
  ])('refuses %j at its line, for reading and for writing', (text, code, line, message) => {
    const error = expect.objectContaining({
      code,
      place: { file: 'settings', line },
      message: expect.stringMatching(message),
    });
    expect(() => parseSettings(text)).toThrow(error);
    expect(() => changeSettings(text, { label: 'y' })).toThrow(error);
  });
});
