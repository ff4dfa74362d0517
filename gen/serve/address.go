package serve

import (
	"errors"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// ParseProxy reads a trusted proxy's address, or a range of them such as 10.0.0.0/8.
func ParseProxy(text string) (netip.Prefix, error) {
	text = strings.TrimSpace(text)
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen()), nil
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return prefix, errors.New("it must be an IP address or a range such as 10.0.0.0/8")
	}
	return prefix, nil
}

// callerAddress names where a request came from. Each proxy appends its own peer to X-Forwarded-For, so
// the header is believed from the right, and only as far as trusted proxies wrote it.
func callerAddress(r *http.Request, trusted []netip.Prefix) string {
	address, _ := parseAddress(r.RemoteAddr)
	if isTrusted(address, trusted) {
		hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
		for _, hop := range slices.Backward(hops) {
			forwarded, ok := parseAddress(strings.TrimSpace(hop))
			if !ok {
				break
			}
			if address = forwarded; !isTrusted(address, trusted) {
				break
			}
		}
	}
	return addressKey(address)
}

func addressKey(address netip.Addr) string {
	if address.Is6() {
		// One subscriber holds a whole /64.
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

func isTrusted(address netip.Addr, trusted []netip.Prefix) bool {
	return slices.ContainsFunc(trusted, func(proxy netip.Prefix) bool { return proxy.Contains(address) })
}

func parseAddress(text string) (netip.Addr, bool) {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap(), true
	}
	address, err := netip.ParseAddr(text)
	return address.Unmap(), err == nil
}
