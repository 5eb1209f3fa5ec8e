package org.parley.relay.internal;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.parley.server.spi.Caller;
import org.parley.server.spi.Service;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.rpc.RelayRequest;
import org.parley.wire.spi.rpc.Request;

/** Hands each request to the part of the relay that it concerns. */
public final class RelayService implements Service {
    private final ChannelReads channels;
    private final Appends appends;
    private final OnlineUsers online;
    private final TurnQueue turns;
    private final RevocationCopy revoked;
    private final Certificate authority;

    public RelayService(
            ChannelReads channels,
            Appends appends,
            OnlineUsers online,
            TurnQueue turns,
            RevocationCopy revoked,
            Certificate authority) {
        this.channels = channels;
        this.appends = appends;
        this.online = online;
        this.turns = turns;
        this.revoked = revoked;
        this.authority = authority;
    }

    @Override
    public CompletableFuture<Fields> serve(Caller caller, String operation, Fields arguments) {
        revoked.requireThisRelayGood();
        if (operation.equals(RelayRequest.GetPreview.OPERATION)) {
            RelayRequest.GetPreview get = (RelayRequest.GetPreview) RelayRequest.parse(operation, arguments);
            return Service.answer(get, channels.preview(get.channel(), get.pass()));
        }
        Person person = caller.person();
        UserId user = person.id();
        RelayRequest<?> request = RelayRequest.parse(operation, arguments);
        if (request instanceof RelayRequest.Append append) {
            return Service.answer(append, appends.append(person, append));
        } else if (request instanceof RelayRequest.Read read) {
            return Service.answer(read, channels.read(user, read.channel(), read.after()));
        } else if (request instanceof RelayRequest.PutChunk put) {
            channels.putChunk(user, put.channel(), put.content());
            return Service.answer(put, true);
        } else if (request instanceof RelayRequest.GetChunk get) {
            return Service.answer(get, channels.chunk(user, get.channel(), get.digest()));
        } else if (request instanceof RelayRequest.ListChannels list) {
            return Service.answer(list, channels.list(user, list.after()));
        } else if (request instanceof RelayRequest.SetState set) {
            channels.setState(user, set.channel(), set.state());
            return Service.answer(set, true);
        } else if (request instanceof RelayRequest.TakeTurn take) {
            channels.requireMember(user, take.channel());
            return Service.answerLater(take, turns.take(caller, take.channel(), take.step(), take.patience()));
        } else if (request instanceof RelayRequest.EndTurn end) {
            turns.end(caller, end.channel(), end.step());
            return Service.answer(end, true);
        } else if (request instanceof RelayRequest.Watch watch) {
            return Service.answer(watch, online.watch(caller, watch.users()));
        } else if (request instanceof RelayRequest.GetGeneration get) {
            return Service.answer(get, channels.generation());
        } else if (request instanceof RelayRequest.PutBack put) {
            Person sender = put.sender().issuedBy(authority, Role.USER).person();

            return Service.answer(
                    put, appends.putBack(user, sender, revoked.contains(sender.id()), put.entry(), put.generation()));
        } else if (request instanceof RelayRequest.FindEnded find) {
            return Service.answer(
                    find, find.users().stream().filter(revoked::contains).toList());
        } else if (request instanceof RelayRequest.Lacking ask) {
            return Service.answer(ask, channels.lacking(user, ask.channel(), ask.digests()));
        }
        throw Request.unknownOperation(Role.RELAY);
    }

    /** Clients do not wait for these two, so they rely on their order. */
    @Override
    public boolean isImmediate(String operation) {
        return operation.equals("watch") || operation.equals("end-turn");
    }

    @Override
    public Set<String> operations() {
        return RelayRequest.OPERATIONS;
    }

    @Override
    public boolean shuns(UserId user) {
        return revoked.contains(user);
    }

    @Override
    public void connected(Caller user) {
        online.add(user);
    }

    @Override
    public void disconnected(Caller user) {
        online.remove(user);
        turns.endAll(user);
    }
}
