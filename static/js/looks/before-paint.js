// A page that is the same for everybody takes its looks from the cookies, before it is painted.
for (const [, name, value] of document.cookie.matchAll(/(?:^|; )(\w+)=(\w+)/g)) {
  if (name in document.documentElement.dataset) document.documentElement.dataset[name] = value;
}
