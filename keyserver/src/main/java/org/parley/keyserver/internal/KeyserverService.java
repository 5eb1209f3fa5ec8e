package org.parley.keyserver.internal;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.parley.server.spi.Caller;
import org.parley.server.spi.Service;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Revocations;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.rpc.AccountState;
import org.parley.wire.spi.rpc.AppLocations;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Request;

/** Hands each request to the part of the keyserver that it concerns. */
public final class KeyserverService implements Service {
    private final KeyserverStore store;
    private final RevocationList revocations;
    private final Registry registry;
    private final Accounts accounts;
    private final KeyDealer dealer;
    private final Subscribers subscribers;
    private final Optional<MailPlanner> mail;
    private final Set<UserId> ended = ConcurrentHashMap.newKeySet();
    private long endedUpTo;

    public KeyserverService(
            KeyserverStore store,
            RevocationList revocations,
            Registry registry,
            Accounts accounts,
            KeyDealer dealer,
            Subscribers subscribers,
            Optional<MailPlanner> mail) {
        this.store = store;
        this.revocations = revocations;
        this.registry = registry;
        this.accounts = accounts;
        this.dealer = dealer;
        this.subscribers = subscribers;
        this.mail = mail;
    }

    @Override
    public CompletableFuture<Fields> serve(Caller caller, String operation, Fields arguments) {
        KeyserverRequest<?> request = KeyserverRequest.parse(operation, arguments);
        if (request instanceof KeyserverRequest.Register register) {
            return Service.answer(register, registry.register(caller.origin(), register));
        } else if (request instanceof KeyserverRequest.GetRevocations get) {
            return Service.answer(get, revocations.after(get.after()));
        } else if (request instanceof KeyserverRequest.CountRevocations count) {
            return Service.answer(count, store.countEnded());
        } else if (request instanceof KeyserverRequest.ReturnRevocations returned) {
            return Service.answer(returned, revocations.takeBack(returned.page()));
        } else if (request instanceof KeyserverRequest.GetRevokedRelays get) {
            return Service.answer(get, store.revokedRelays());
        }
        UserId user = caller.person().id();
        accounts.requireActive(caller.certificate());
        if (request instanceof KeyserverRequest.DeleteAccount delete) {
            accounts.delete(user);
            return Service.answer(delete, true);
        } else if (request instanceof KeyserverRequest.LookUp lookUp) {
            return Service.answer(lookUp, accounts.lookUp(user, lookUp.email()));
        } else if (request instanceof KeyserverRequest.GetRelays get) {
            return Service.answer(get, store.relayAddresses());
        } else if (request instanceof KeyserverRequest.GetAppUrl get) {
            return Service.answer(get, new AppLocations(accounts.appUrl(), store.webUrl()));
        } else if (request instanceof KeyserverRequest.GetShare get) {
            return Service.answerLater(get, dealer.share(user, get));
        } else if (request instanceof KeyserverRequest.IssueToken issue) {
            return Service.answer(issue, accounts.issueToken(caller.certificate()));
        } else if (request instanceof KeyserverRequest.LimitToken limit) {
            return Service.answer(limit, accounts.limitToken(user, limit));
        } else if (request instanceof KeyserverRequest.GetSuccession get) {
            return Service.answer(get, revocations.successionOf(get.account()));
        } else if (request instanceof KeyserverRequest.WithdrawToken withdraw) {
            accounts.withdrawToken(user, withdraw.token());
            return Service.answer(withdraw, true);
        } else if (request instanceof KeyserverRequest.PlanMail plan) {
            mail.ifPresent(planner -> planner.plan(user, plan));
            return Service.answer(plan, true);
        } else if (request instanceof KeyserverRequest.WantMail want) {
            subscribers.setWanted(user, want.wanted());
            return Service.answer(want, mail.isPresent());
        } else if (request instanceof KeyserverRequest.GetAccount get) {
            return Service.answer(
                    get,
                    new AccountState(
                            registry.latestCertificate(user),
                            registry.confirmsAddresses(),
                            mail.isPresent(),
                            subscribers.of(user).wanted()));
        } else if (request instanceof KeyserverRequest.Rename rename) {
            return Service.answer(rename, registry.rename(user, rename.name()));
        }
        throw Request.unknownOperation(Role.KEYSERVER);
    }

    @Override
    public Set<String> operations() {
        return KeyserverRequest.OPERATIONS;
    }

    @Override
    public boolean shuns(UserId user) {
        return ended.contains(user);
    }

    /** Learns of the accounts that have ended since the last time, which an operator's command may have done. */
    public synchronized void catchUp() {
        for (Revocations page = revocations.after(endedUpTo);
                !page.users().isEmpty();
                page = revocations.after(endedUpTo)) {
            ended.addAll(page.users());
            endedUpTo = page.upTo();
        }
    }
}
