// The click in the letter is the only one that a reader needs to make.
document.forms.namedItem("unsubscribe")?.submit();
