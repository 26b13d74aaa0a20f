// The little of a page that the translation module reads when it is imported.
globalThis.document = { getElementById: () => null, documentElement: { lang: "en" } };
