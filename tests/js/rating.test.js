import "./page.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { ratingTags, ratingText } from "../../static/js/table/rating.js";

test("a provisional rating and a missing one leave no tag", () => {
  assert.equal(ratingText({ rating: 1500, provisional: true }), "");
  assert.equal(ratingText({ rating: 0, provisional: false }), "0");
  assert.deepEqual(ratingTags({ rating: null, provisional: false }, { seat: 0, seats: 2 }), []);
});
