package webpage

import (
	"strings"
	"testing"

	"lsdb/internal/testkit"
)

func TestRead(t *testing.T) {
	page, err := Read(strings.NewReader(`<!DOCTYPE html><title>The
 mill</title><style>p{}</style><body><div class="with-sidebar">
<header><a href="/">Home</a></header><nav>Menu</nav><ul><li><a href=a>News</a><li><a href=b>Sport</a></ul><div id="cookie-bar">Accept</div>
<article><header><h1>Old <a href=m>mill</a> reopens</h1></header><script>if (a < b) alert("x")</script>
<p>It grinds <b>whe</b>at
   &amp; rye.<p hidden>Secret<p>One<br>two<br><br>three<ul><li>Flour<li>See <a href=c>bran</a></ul>
<table><tr><td>a<td>b</table></article><footer>Legal</footer></div>`))
	testkit.Must(t, err)
	want := Page{"The mill", "Old mill reopens\n\nIt grinds wheat & rye.\n\nOne\ntwo\n\nthree\n\nFlour\n\nSee bran\n\na b"}
	if page != want {
		t.Errorf("got %q", page)
	}
}
