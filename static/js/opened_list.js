// An upload is answered with its list. Taking the list's own address lets Back and Reload
// return to it without sending the file again.
const address = document.getElementById("opened")?.dataset.address;
if (address) history.replaceState(null, "", address);
