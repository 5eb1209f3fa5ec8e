package org.parley.keyserver.internal;

import java.util.concurrent.CompletableFuture;
import org.parley.server.internal.Caller;
import org.parley.server.internal.Service;
import org.parley.wire.internal.Fields;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.pki.Role;
import org.parley.wire.internal.pki.SigningRequest;
import org.parley.wire.internal.rpc.KeyserverRequest;
import org.parley.wire.internal.rpc.Request;

/** Hands each request to the part of the keyserver that it concerns. */
final class KeyserverService implements Service {
    private final Accounts accounts;
    private final Dealer dealer;

    KeyserverService(Accounts accounts, Dealer dealer) {
        this.accounts = accounts;
        this.dealer = dealer;
    }

    @Override
    public CompletableFuture<Fields> serve(Caller caller, String operation, Fields arguments) {
        KeyserverRequest<?> request = KeyserverRequest.parse(operation, arguments);
        if (request instanceof KeyserverRequest.Register register) {
            return Service.answer(
                    register, accounts.register(SigningRequest.parse(register.request()), register.secret()));
        }
        UserId user = caller.person().id();
        if (request instanceof KeyserverRequest.DeleteAccount delete) {
            // Open to a deleted account too, whose first acknowledgement may have been lost.
            accounts.delete(user);
            return Service.answer(delete, true);
        }
        accounts.requireActive(user);
        if (request instanceof KeyserverRequest.LookUp lookUp) {
            return Service.answer(lookUp, accounts.lookUp(lookUp.email()));
        } else if (request instanceof KeyserverRequest.GetShare get) {
            return Service.answerLater(get, dealer.share(user, get));
        } else if (request instanceof KeyserverRequest.IssueToken issue) {
            return Service.answer(issue, accounts.issueToken(user));
        } else if (request instanceof KeyserverRequest.WithdrawToken withdraw) {
            accounts.withdrawToken(user, withdraw.token());
            return Service.answer(withdraw, true);
        }
        throw Request.unknownOperation(Role.KEYSERVER);
    }
}
