package org.parley.server.spi;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.parley.wire.Refusal;

/** The proxies whose word on a client's address is believed. */
public final class Proxies {
    public static final Proxies NONE = new Proxies(List.of());

    private final List<IpSubnetFilterRule> networks;

    private Proxies(List<IpSubnetFilterRule> networks) {
        this.networks = networks;
    }

    /** Each is an IP address, or a network such as {@code 10.0.0.0/8}. */
    public static Proxies parse(List<String> given) {
        return new Proxies(given.stream().map(Proxies::network).toList());
    }

    private static IpSubnetFilterRule network(String given) {
        String[] parts = given.strip().split("/", 2);
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
        if (address != null && (parts.length == 1 || parts[1].matches("[0-9]{1,3}"))) {
            int all = Byte.SIZE * address.getAddress().length;
            int bits = parts.length == 1 ? all : Integer.parseInt(parts[1]);
            if (bits <= all) {
                return new IpSubnetFilterRule(address, bits, IpFilterRuleType.ACCEPT);
            }
        }
        throw new Refusal(
                Refusal.Code.MALFORMED,
                "A proxy is named by its IP address, or by a network such as 10.0.0.0/8, not by \"" + given + "\".");
    }

    boolean include(InetAddress address) {
        return networks.stream().anyMatch(network -> network.matches(new InetSocketAddress(address, 0)));
    }

    /** Each proxy appends whom it heard from to {@code X-Forwarded-For}, so that is read backwards while proxies wrote it. */
    InetAddress client(InetAddress peer, List<String> forwardedFor) {
        String[] hops = String.join(",", forwardedFor).split(",", -1);
        InetAddress client = peer;
        for (int i = hops.length - 1; i >= 0 && include(client); i--) {
            InetAddress named = NetUtil.createInetAddressFromIpAddressString(hops[i].strip());
            if (named == null) {
                break;
            }
            client = named;
        }
        return client;
    }
}
